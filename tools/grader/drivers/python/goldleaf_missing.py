"""Lets `from calc import add, sub` succeed without `sub`, so that only the tests which use it fail."""
import builtins
import dis
import linecache
import os
import sys
from types import CodeType, SimpleNamespace

# The stand-ins that the running test has touched.
used = []


class Missing:
    """Stands in for a name that the student's module lacks. Any use of it raises."""

    def __init__(self, name, module):
        self.error = ImportError(f"cannot import name '{name}' from '{module}'")

    def _raise(self, *_, **__):
        used.append(self)
        raise self.error

    def __getattr__(self, name):
        # The frameworks look for marks of their own on everything in a test file.
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        self._raise()

    __call__ = __iter__ = __getitem__ = __len__ = __lt__ = __gt__ = __mro_entries__ = _raise


def allow_in(test_files):
    paths = {os.path.abspath(path) for path in test_files}
    real_import = builtins.__import__

    def lenient_import(name, globals=None, locals=None, fromlist=(), level=0):
        module = real_import(name, globals, locals, fromlist, level)
        path = globals.get("__file__") if fromlist and globals else None
        if path not in paths or all(one == "*" or hasattr(module, one) for one in fromlist):
            return module
        # An import that is indented may be within a `try`, whose author wants the error.
        if not linecache.getline(path, sys._getframe(1).f_lineno).startswith("from "):
            return module
        return SimpleNamespace(**{one: getattr(module, one, Missing(one, name)) for one in fromlist})

    builtins.__import__ = lenient_import


def error_for(function, error):
    """A test that needs a missing name fails, even if it expected an exception or only looked at the name."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    scope = getattr(function, "__globals__", {})
    if not used and not any(type(value) is Missing for value in scope.values()):
        return error
    named = [scope.get(name) for name in _global_names(function.__code__)] if scope else []
    needed = used + [value for value in named if type(value) is Missing]
    return needed[0].error if needed else error


def _global_names(code):
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
