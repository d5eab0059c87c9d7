"""A test file may import this for its own `__main__`. The driver runs the tests without it."""
from unittest import TextTestRunner as JSONTestRunner
