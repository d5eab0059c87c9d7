def merge(left, right):
    """Return one sorted list with all the items of two sorted lists."""
    if not left or not right:
        return left + right
    if left[0] <= right[0]:
        return left[:1] + merge(left[1:], right)
    return right[:1] + merge(left, right[1:])
