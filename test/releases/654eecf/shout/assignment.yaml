version: 1
reference: tr a-z A-Z
submission: { files: [main.sh], run: sh main.sh }
late: { due: 2027-02-03T23:59-08:00, percentPerDay: 10 }
groups:
  - { name: output, points: 10, cases: cases }
  - { name: design, points: 5, manual: true }
