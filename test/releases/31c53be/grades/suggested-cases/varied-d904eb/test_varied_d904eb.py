import unittest
from calc import add


class TestVariedd904eb(unittest.TestCase):
    def test_varied(self):
        self.assertEqual(add(1, 1), 2)
