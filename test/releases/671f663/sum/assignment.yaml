version: 1
title: Sum
reference: sh {assignment}/reference.sh
args: [numbers.txt]
compare: lines
shrink: true
explain: sh {assignment}/explain.sh
packages: [dash]
limits:
  seconds: 5
  buildSeconds: 30
  memoryMiB: 256
  outputKiB: 1
  diskMiB: 16
  processes: 64
submission:
  files: [sum.sh, README]
  ignore: ["*.stale"]
  provide: provided
  needs: [cat]
  toolchain: []
  build: sh build.sh
  run: sh program.sh
groups:
  - name: basic
    points: 6
    cases: cases/basic
    hint: Mind the sign of each number.
  - name: exact
    points: 1
    cases: cases/one
    compare: exact
    memcheck: false
  - name: loose
    points: 1
    cases: cases/one
    compare: loose
    ignoreCase: true
  - name: total only
    points: 1
    cases: cases/one
    outputs: [stdout]
    only: "-?[0-9]+"
  - name: count only
    points: 1
    cases: cases/one
    outputs: [count.txt]
  - name: random
    points: 4
    hidden: true
    generate: sh {assignment}/generate.sh {seed} {out}
  - name: documented
    points: 0
    command: test -s README || { echo "README is missing or empty"; exit 1; }
