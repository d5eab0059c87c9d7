name: Grade

on: push

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Install Goldleaf, and valgrind for memory checks
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq valgrind
          npm install --global ./.grading/goldleaf.tgz
      - run: grade check .grading/hw1 .
