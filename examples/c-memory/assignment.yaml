version: 1
title: Print numbers in reverse
language: c
solution: solution
starter: starter

groups:
  - { name: output, points: 6, cases: cases }
  # The same cases run again under valgrind, and then in a build with the compiler's sanitizers.
  - { name: valgrind, points: 2, cases: cases, memcheck: true }
  - { name: sanitizers, points: 2, cases: cases, sanitize: true }
