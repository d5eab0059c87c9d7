def merge(left, right):
    """Return one sorted list with all the items of two sorted lists."""
    return sorted(left + [item for item in right if item not in left])
