import unittest

from calc import add, largest


class CalcTest(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(2, 3), 5)

    def test_largest(self):
        self.assertEqual(largest([4, -2, 9]), 9)
        self.assertEqual(largest([7, 1]), 7)
