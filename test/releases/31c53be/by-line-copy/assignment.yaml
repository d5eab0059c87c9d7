version: 1
title: by-line
language: python
reference: null
submission:
  files:
    - calc.py
  ignore:
    - __pycache__
    - venv
    - .venv
  run: python3 calc.py
limits:
  seconds: 4
  buildSeconds: 60
  memoryMiB: 512
  outputKiB: 1024
  diskMiB: 256
  processes: 128
groups:
  - name: unit
    points: 6
    alone: python3 tap.py "$TEST_NAME" > {results}
    tests: python3 tap.py > {results}
    provide: tests
    testList:
      - name: add
      - name: largest
      - name: negative
    solutionExits: 0
