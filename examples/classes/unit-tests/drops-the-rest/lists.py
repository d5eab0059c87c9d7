def merge(left, right):
    """Return one sorted list with all the items of two sorted lists."""
    result = []
    while left and right:
        if left[0] < right[0]:
            result.append(left.pop(0))
        else:
            result.append(right.pop(0))
    return result + left
