def add(a, b):
    return a + b


def largest(numbers):
    return max(numbers[:9])


if __name__ == "__main__":
    numbers = [int(word) for word in input().split()]
    print(largest(numbers))
