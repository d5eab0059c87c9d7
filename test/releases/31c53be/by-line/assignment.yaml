version: 1
language: python
solution: solution
groups:
  - name: unit
    points: 6
    provide: tests
    tests: python3 tap.py > {results}
    alone: python3 tap.py "$TEST_NAME" > {results}
