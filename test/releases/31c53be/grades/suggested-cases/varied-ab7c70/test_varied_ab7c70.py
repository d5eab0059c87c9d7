import unittest
from calc import add


class TestVariedab7c70(unittest.TestCase):
    def test_varied(self):
        self.assertEqual(add(-1, 1), 0)
