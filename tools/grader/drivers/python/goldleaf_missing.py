"""Lets `from calc import add, sub` succeed without `sub`, so that only the tests which need `sub` fail.

A test file's text cannot tell which those are, as with a table that has one row for each function. So the
name gets a stand-in, and any test that has to do with the stand-in fails, whatever it asserts.
"""
import builtins
import dis
import linecache
import os
import sys
from types import CodeType, SimpleNamespace

_work = os.getcwd() + os.sep
_callable = callable
# The error of each stand-in, by its id, and the errors of those that the running test has touched.
_errors = {}
touched = []
# The names that have a stand-in, each with the file that lacks it.
unwritten = []


def _fail(stand_in, *_, **__):
    touched.append(_errors[id(stand_in)][0])
    raise touched[-1]


class _Missing:
    def __init__(self, name, module):
        _errors[id(self)] = ImportError(f"cannot import name '{name}' from '{module}'"), name, self

    def __getattribute__(self, name):
        # The frameworks look at everything in a test file, and name a table's rows after their functions.
        if _is_of_assignment(sys._getframe(1)) and not (name == "__name__" and _is_loading()):
            _fail(self)
        return _errors[id(self)][1] if name == "__name__" else object.__getattribute__(self, name)

    __call__ = __iter__ = __getitem__ = __len__ = __lt__ = __gt__ = __instancecheck__ = _fail
    __mro_entries__ = __setattr__ = _fail


def _is_of_assignment(frame):
    path = frame.f_code.co_filename
    return path.startswith(_work) and not path.startswith(f"{_work}.goldleaf")


def _is_loading():
    frame = sys._getframe()
    while frame and not (frame.f_code.co_name == "<module>" and _is_of_assignment(frame)):
        frame = frame.f_back
    return frame is not None


def _callable_unless_missing(value):
    is_asked_by_test = _is_of_assignment(sys._getframe(1))
    return _fail(value) if type(value) is _Missing and is_asked_by_test else _callable(value)


def allow_in(provided):
    """Only the imports at the top level of the provided files get stand-ins."""
    paths = {os.path.abspath(path) for path in provided}
    real_import = builtins.__import__

    def lenient_import(name, globals=None, locals=None, fromlist=(), level=0):
        module = real_import(name, globals, locals, fromlist, level)
        path = globals.get("__file__") if fromlist and globals else None
        if path not in paths or all(part == "*" or hasattr(module, part) for part in fromlist):
            return module
        # An import that is indented may be within a `try`, whose author wants the error.
        if not linecache.getline(path, sys._getframe(1).f_lineno).startswith("from "):
            return module
        file = os.path.relpath(getattr(module, "__file__", None) or "/", _work)
        unwritten.extend({"file": file, "name": part} for part in fromlist if not hasattr(module, part))
        builtins.callable = _callable_unless_missing
        value_of = lambda part: getattr(module, part) if hasattr(module, part) else _Missing(part, name)
        return SimpleNamespace(**{part: value_of(part) for part in fromlist})

    builtins.__import__ = lenient_import


def error_of(function, arguments):
    """The error of a missing name that the test has touched, that it names, or that it was given."""
    if not _errors:
        return None
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    scope = getattr(function, "__globals__", {})
    named = [scope.get(name) for name in _global_names(function.__code__)] if scope else []
    given = [item for value in arguments for item in (value if type(value) is tuple else [value])]
    errors = touched + [_errors[id(value)][0] for value in named + given if type(value) is _Missing]
    return errors[0] if errors else None


def _global_names(code):
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
