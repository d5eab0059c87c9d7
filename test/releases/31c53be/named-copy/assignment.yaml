version: 1
title: named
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
  - name: with pytest
    points: 4
    tests: pytest
    provide: pytest
    limits:
      seconds: 5
    testList:
      - file: test_calc.py
        name: test_add[2-3-5]
        class: test_calc.py
        id:
          - test_calc.py
          - test_add[2-3-5]
      - file: test_calc.py
        name: test_add[2-2-4]
        class: test_calc.py
        id:
          - test_calc.py
          - test_add[2-2-4]
      - file: test_calc.py
        name: test_last
        class: TestLargest
        id:
          - test_calc.py
          - TestLargest::test_last
      - file: test_calc.py
        name: test_negative
        class: TestLargest
        id:
          - test_calc.py
          - TestLargest::test_negative
  - name: with unittest
    points: 6
    tests: unittest
    provide: unittest
    limits:
      seconds: 5
    testList:
      - file: test_calc.py
        name: test_add
        class: CalcTest
        weight: 2
        id:
          - test_calc.py
          - CalcTest
          - test_add
      - file: test_calc.py
        name: test_largest
        class: CalcTest
        weight: 1
        id:
          - test_calc.py
          - CalcTest
          - test_largest
