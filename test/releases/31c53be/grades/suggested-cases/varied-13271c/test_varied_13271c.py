import unittest
from calc import largest


class TestVaried13271c(unittest.TestCase):
    def test_varied(self):
        self.assertEqual(largest([-1]), -1)
