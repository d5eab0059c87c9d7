version: 1
title: The fee for an overdue book
language: python
solution: solution
starter: starter

# Students may word their prompts as they like. Only the last number counts, and 5.0 is the same as 5.
groups:
  - { name: fees, points: 6, cases: cases, compare: numbers, last: 1 }
  - { name: limits, points: 4, cases: hidden-cases, compare: numbers, last: 1, hidden: true }
