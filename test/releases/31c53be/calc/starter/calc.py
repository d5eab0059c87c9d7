def add(a, b):
    return 0


def largest(numbers):
    return 0


if __name__ == "__main__":
    numbers = [int(word) for word in input().split()]
    print(largest(numbers))
