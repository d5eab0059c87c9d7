version: 1
language: python
solution: solution
groups:
  - { name: with pytest, points: 4, tests: pytest, provide: pytest }
  - { name: with unittest, points: 6, tests: unittest, provide: unittest }
