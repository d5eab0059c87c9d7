import pytest

from calc import add, largest


@pytest.mark.parametrize("a, b, total", [(2, 3, 5), (2, 2, 4)])
def test_add(a, b, total):
    assert add(a, b) == total


class TestLargest:
    def test_last(self):
        assert largest([4, -2, 9]) == 9

    def test_negative(self):
        assert largest([-4, -2]) == -2
