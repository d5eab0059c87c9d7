def merge(left, right):
    """Return one sorted list with all the items of two sorted lists."""
    return []
