version: 1
title: Merge two sorted lists
language: python
solution: solution
starter: starter

groups:
  - { name: tests, points: 10, tests: unittest, provide: tests }
  # Goldleaf makes up calls like those in the tests, and compares each student with the solution.
  - { name: beyond the tests, points: 0, vary: tests }
