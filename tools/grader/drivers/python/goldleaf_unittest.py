"""Has unittest load and run the tests of each file."""
import collections
import importlib
import importlib.util
import inspect
import os
import sys
import unittest

import goldleaf_events as events
from goldleaf_unittest_result import Result, id_of

# The tests of the files so far, by the names that unittest gives them.
loaded = set()


def import_file(file):
    """A file in a package is imported as a part of it. Any other can import its neighbours."""
    folder, name = os.path.split(file[: -len(".py")])
    sys.path.append(os.path.join(work, folder))
    if folder and os.path.exists(os.path.join(work, folder, "__init__.py")):
        return importlib.import_module((folder if name == "__init__" else f"{folder}/{name}").replace("/", "."))
    # It is imported by its path, since a file of the same name in another folder could take its place.
    path = os.path.join(work, file)
    if getattr(sys.modules.get(name), "__file__", None) != path:
        spec = importlib.util.spec_from_file_location(name, path)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def load_suite(file):
    suite = unittest.TestLoader().loadTestsFromModule(import_file(file), pattern="test*.py")
    for test in tests_in(suite):
        # The loader turns an error in `load_tests` into a test that raises it.
        if type(test).__name__ == "_FailedTest":
            getattr(test, test._testMethodName)()
    return suite


def tests_in(suite):
    for member in suite:
        yield from tests_in(member) if isinstance(member, unittest.BaseTestSuite) else [member]


def keep_only(suite, kept):
    """Leaves the suites as they are nested, since `load_tests` may have given one of a class of its own."""
    suite._tests = [member for member in suite if isinstance(member, unittest.BaseTestSuite) or id(member) in kept]
    for member in suite:
        if isinstance(member, unittest.BaseTestSuite):
            keep_only(member, kept)


def places_in(test_class):
    """A method that was made from a table may be named after the student's values. Its place is its row."""
    counts, places = collections.Counter(), {}
    for name, method in vars(test_class).items():
        written = inspect.unwrap(method).__code__.co_name if is_plain_test(name, method) else name
        if written != name:
            counts[written] += 1
            places[name] = f"{test_class.__name__}.{written}#{counts[written]}"
    return places


def is_plain_test(name, method):
    return name.startswith("test") and inspect.isfunction(method) and inspect.isfunction(inspect.unwrap(method))


def run_file(file, suite):
    tests = list(tests_in(suite))
    # A package's `load_tests` finds the tests of its files again, and may add some.
    if file.endswith("__init__.py"):
        tests = [test for test in tests if not events.is_discovery or test.id() not in loaded]
    loaded.update(test.id() for test in tests)
    tables = {test_class: places_in(test_class) for test_class in {type(test) for test in tests}}
    place_of = lambda test: tables[type(test)].get(test._testMethodName)
    wanted = events.wanted_among([(id_of(file, test), place_of(test), test) for test in tests])
    keep_only(suite, {id(test) for test in wanted})
    result = Result(file, wanted, place_of)
    runner = unittest.TextTestRunner(stream=nowhere, buffer=True, resultclass=lambda *_, **__: result)
    result.report_run(lambda: runner.run(suite))


work = os.getcwd()
nowhere = open(os.devnull, "w")
sys.stdout = open(os.devnull, "w", encoding="utf-8")
events.begin()
for file in sorted(events.request["files"], key=lambda file: file.endswith("__init__.py")):
    suite = events.load_file(file, lambda: load_suite(file))
    if suite is not None:
        run_file(file, suite)
events.finish()
