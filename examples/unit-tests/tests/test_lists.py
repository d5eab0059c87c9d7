import unittest

from lists import merge


class MergeTest(unittest.TestCase):
    def test_in_turn(self):
        self.assertEqual(merge([1, 3, 5], [2, 4]), [1, 2, 3, 4, 5])

    def test_right_ends_last(self):
        self.assertEqual(merge([2], [1, 7, 8]), [1, 2, 7, 8])

    def test_repeats(self):
        self.assertEqual(merge([4, 4], [3, 6, 6]), [3, 4, 4, 6, 6])

    def test_empty(self):
        self.assertEqual(merge([], [9]), [9])
