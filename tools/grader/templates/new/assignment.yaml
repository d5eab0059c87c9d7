# yaml-language-server: $schema=assignment.schema.json
version: 1

# Your solution. Another could be: python3 {assignment}/solution.py
reference: node {assignment}/solution.mjs

submission:
  files: [main.mjs] # what students hand in
  run: node main.mjs

groups:
  - { name: output, points: 10, cases: cases }
  # A note that tries new inputs, made from your cases. `grade verify` prints the rules they keep.
  - { name: beyond the cases, points: 0, vary: cases }
