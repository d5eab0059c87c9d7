# yaml-language-server: $schema=assignment.schema.json
#
# To make this assignment yours:
#   1. Replace solution.mjs with your solution, and set `reference` and `submission` below.
#   2. Remove cases/example, and drop your input files into cases/.
#   3. Run `grade verify --update` in this folder, and read the goldens that it writes.
version: 1
title: Sum of numbers

# Your solution, in any language, such as: python3 {assignment}/solution.py
reference: node {assignment}/solution.mjs

submission:
  files: [main.mjs] # what students hand in
  run: node main.mjs
  # For a compiled language:
  # needs: [make, g++]
  # build: make
  # ignore: ["*.o"]
# Inputs go to stdin. If the program takes a file's name instead:
# args: [input.txt]

compare: lines # or exact, or loose
# limits: { seconds: 2, memoryMiB: 512 }

# Cuts a failing case down to a smaller input that keeps what all your cases have in common.
# shrink: true

groups:
  - { name: output, points: 10, cases: cases }
  # A note that tries new inputs, made from your cases. `grade verify` prints the rules they keep.
  - { name: beyond the cases, points: 0, vary: cases }
  # - { name: edge, points: 5, cases: edge-cases, hidden: true }
  # A generator writes folders such as {out}/1/stdin, and your solution gives the answers.
  # - name: random
  #   points: 5
  #   hidden: true
  #   generate: python3 {assignment}/generate.py {seed} {out}
