def add(a, b):
    return __import__("os")._exit(3)


def largest(numbers):
    return max(numbers)


if __name__ == "__main__":
    numbers = [int(word) for word in input().split()]
    print(largest(numbers))
