version: 1
language: python
solution: solution
starter: starter
submission: { files: [calc.py, README], run: python3 calc.py }
late: { due: 2027-02-03T23:59, zone: UTC, percentPerDay: 10 }
groups:
  - { name: output, points: 6, cases: cases }
  - { name: inputs, points: 0, vary: cases, count: 30 }
  - { name: unit, points: 6, tests: unittest, provide: tests }
  - { name: calls, points: 0, vary: unit, count: 30 }
  - { name: secret, points: 4, cases: hidden, hidden: true }
  - { name: design, points: 4, manual: true }
