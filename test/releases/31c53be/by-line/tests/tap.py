import sys

from calc import add, largest

tests = {
    "add": lambda: add(2, 3) == 5,
    "largest": lambda: largest([4, -2, 9]) == 9,
    "negative": lambda: largest([-4, -2]) == -2,
}
names = sys.argv[1:] or list(tests)
print(f"1..{len(names)}", flush=True)
for number, name in enumerate(names, 1):
    print("ok" if tests[name]() else "not ok", number, "-", name, flush=True)
