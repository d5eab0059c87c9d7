version: 1
title: Summarise a table of temperatures
language: python
solution: solution
starter: starter
packages: [python3-numpy]

groups:
  - { name: tests, points: 9, tests: unittest, provide: tests }
