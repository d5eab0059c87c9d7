"""Runs unittest's tests, and reports each as it starts and ends."""
import importlib
import io
import os
import sys
import unittest
from contextlib import contextmanager

import goldleaf_events as events


class Output(io.TextIOWrapper):
    """Keeps the end of what a test prints."""

    text = ""

    def write(self, text):
        self.text = (self.text + text)[-1000:]
        return len(text)


class Result(unittest.TestResult):
    error = None

    def addError(self, test, raised):
        self.error = self.error or raised[1]

    addFailure = addError

    def addSubTest(self, test, part, raised):
        if raised:
            self.addError(test, raised)


def import_file(file):
    """A file in a package is imported as a part of it. Any other can import its neighbours."""
    folder, name = os.path.split(file[: -len(".py")])
    sys.path.append(os.path.abspath(folder))
    in_package = folder and os.path.exists(f"{folder}/__init__.py")
    return importlib.import_module(f"{folder}/{name}".replace("/", ".") if in_package else name)


def tests_in(suite):
    for one in suite:
        yield from tests_in(one) if isinstance(one, unittest.TestSuite) else [one]


@contextmanager
def part(part_id):
    """An error in a fixture fails all the tests of its class or file."""
    events.emit(event="start", id=part_id)
    try:
        yield
        events.emit(event="end", id=part_id)
    except unittest.SkipTest:
        events.emit(event="end", id=part_id, isSkipped=True)
    except BaseException as error:
        events.emit(event="end", id=part_id, failure=events.failure_of(error))


def run_test(test_id, test):
    method = getattr(test, test._testMethodName)
    events.start_test(test_id, test.shortDescription() or test_id[2], method, test_id[1])
    output.text, result = "", Result()
    sys.stdout = sys.stderr = output
    test(result)
    is_skipped = bool(result.skipped or result.expectedFailures)
    events.end_test(test_id, method, result.error, is_skipped, output.text)


def run_file(file, module):
    classes = {}
    for test in tests_in(unittest.defaultTestLoader.loadTestsFromModule(module)):
        test_id = [file, type(test).__name__, test.id().rpartition(f"{type(test).__name__}.")[2]]
        if events.is_wanted(test_id) and not getattr(type(test), "__unittest_skip__", False):
            classes.setdefault(type(test), []).append((test_id, test))
    getattr(module, "setUpModule", list)()
    for test_class, tests in classes.items():
        with part([file, test_class.__name__]):
            test_class.setUpClass()
            for test_id, test in tests:
                run_test(test_id, test)
            test_class.tearDownClass()
            test_class.doClassCleanups()
    getattr(module, "tearDownModule", list)()


output = sys.stdout = Output(open(os.devnull, "wb"), encoding="utf-8")
events.begin()
for file in events.request["files"]:
    module = events.load_file(file, lambda: import_file(file))
    if module:
        with part([file]):
            run_file(file, module)
events.finish()
