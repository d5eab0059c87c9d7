version: 1
title: Sum
reference: null
submission:
  files:
    - sum.sh
    - README
  ignore:
    - "*.stale"
  provide: provided
  needs:
    - cat
  build: sh build.sh
  run: sh program.sh
args:
  - numbers.txt
limits:
  seconds: 5
  buildSeconds: 30
  memoryMiB: 256
  outputKiB: 1
  diskMiB: 16
  processes: 64
groups:
  - name: basic
    points: 6
    hint: Mind the sign of each number.
    compare: lines
    cases: cases/basic
  - name: exact
    points: 1
    compare: exact
    cases: cases/one
  - name: loose
    points: 1
    compare: loose
    ignoreCase: true
    cases: cases/one
  - name: total only
    points: 1
    outputs:
      - stdout
    only: -?[0-9]+
    compare: lines
    cases: cases/one
  - name: count only
    points: 1
    outputs:
      - count.txt
    compare: lines
    cases: cases/one
  - name: documented
    points: 0
    command: test -s README || { echo "README is missing or empty"; exit 1; }
    compare: lines
