# Reads a count and that many whole numbers, and prints the largest.
import sys

count, *numbers = map(int, sys.stdin.read().split())
print(max(numbers[:count]))
