"""Turns what unittest says of a run into events."""
import io
import os
import unittest

import goldleaf_events as events

MAX_BUFFERED = 2**24


def id_of(file, test):
    class_name = type(test).__name__
    return [file, class_name, test.id().rpartition(f"{class_name}.")[2]]


def reported_name(test):
    """The name that Goldleaf reads in the log of `python3 -m unittest -v`."""
    if type(test).__name__ == "DocFileCase":
        return os.path.relpath(str(test))
    if type(test).__str__ is not unittest.TestCase.__str__:
        return test.id()
    return f"{type(test).__module__}.{type(test).__qualname__}.{test._testMethodName}"


class Buffer(io.StringIO):
    """What a test prints. An endless loop that prints then runs out of time, and not out of memory."""

    def write(self, text):
        if self.tell() > MAX_BUFFERED:
            self.seek(0)
            self.truncate()
        return super().write(text)

    def close(self):
        """The next test needs it too."""


class Result(unittest.TestResult):
    def __init__(self, file, tests, place_of):
        super().__init__()
        self._stdout_buffer, self._stderr_buffer = Buffer(), Buffer()
        self.file, self.place_of = file, place_of
        self.tests, self.test = tests, None
        # The ids of the file, the class and the test that are running, outermost first.
        self.scopes = []

    def report_run(self, run):
        self.enter([self.file])
        try:
            run()
        except BaseException as error:
            # unittest lets an exit in a fixture end the whole run. The tests that are left get a new process.
            events.emit(event="end", id=self.scopes[-1], failure=events.failure_of(error))
            events.finish("pause")
        self.leave()

    def enter(self, scope):
        self.scopes.append(scope)
        events.emit(event="start", id=scope)

    def leave(self):
        events.emit(event="end", id=self.scopes.pop())

    def startTest(self, test):
        super().startTest(test)
        self.test, self.has_verdict, self.failure, self.skip_reason = test, False, None, None
        self.scopes.append(id_of(self.file, test))
        self.announce(test)

    def announce(self, test):
        test_id = id_of(self.file, test)
        name, method = test.shortDescription() or test_id[2], getattr(test, test._testMethodName)
        about = {"place": self.place_of(test), "reportedAs": reported_name(test)}
        # A test that is shown by its docstring can still be named by its method in `weights` and `select`.
        if name != test_id[2]:
            about["method"] = test_id[2]
        events.start_test(test_id, name, method, test_id[1], **about)

    def stopTest(self, test):
        printed = self._stdout_buffer.getvalue()[-1000:] + self._stderr_buffer.getvalue()[-1000:]
        super().stopTest(test)
        # A test that was interrupted has no verdict.
        if self.test is test and self.has_verdict:
            method = getattr(test, test._testMethodName)
            events.end_test(self.scopes.pop(), method, self.failure, self.skip_reason, printed)
        self.test = None

    def addSuccess(self, test):
        # Since Python 3.15, a doctest that skips one of its examples may still pass.
        self.has_verdict, self.skip_reason = True, None

    def addError(self, test, raised):
        failure = events.failure_of(raised[1])
        if self.test is None:
            for scope in self.scopes_of_fixture(test):
                events.emit(event="start", id=scope)
                events.emit(event="end", id=scope, failure=failure)
        else:
            self.has_verdict, self.failure = True, self.failure or failure

    addFailure = addError

    def addSubTest(self, test, part, raised):
        if raised:
            self.addError(test, raised)

    def addUnexpectedSuccess(self, test):
        self.addError(test, (None, AssertionError("this test is expected to fail, and it passed")))

    def addExpectedFailure(self, test, raised):
        self.addSkip(test, "")

    def addSkip(self, test, reason):
        if self.test is not None:
            self.has_verdict, self.skip_reason = True, reason
            return
        # A fixture skips all its tests, and Python 3.12.1 does not start a test that it skips.
        for skipped in [test] if isinstance(test, unittest.TestCase) else self.tests_of_fixture(test):
            self.announce(skipped)
            events.skip(id_of(self.file, skipped), reason)

    def tests_of_fixture(self, fixture):
        """unittest describes a fixture as "setUpClass (module.Class)" or "tearDownModule (module)"."""
        owner = fixture.id().partition(" (")[2][:-1]
        names_of = lambda cls: (cls.__module__, f"{cls.__module__}.{cls.__qualname__}")
        return [test for test in self.tests if owner in names_of(type(test))]

    def scopes_of_fixture(self, fixture):
        tests = self.tests_of_fixture(fixture)
        if "Module (" in fixture.id() and len(tests) == len(self.tests):
            return [[self.file]]
        return [[self.file, name] for name in {type(test).__name__ for test in tests}]


def _set_up_class(suite, test, result, original=unittest.TestSuite._handleClassSetUp):
    if isinstance(result, Result) and type(test) is not result._previousTestClass:
        result.enter([result.file, type(test).__name__])
    original(suite, test, result)


def _tear_down_class(suite, test, result, original=unittest.TestSuite._tearDownPreviousClass):
    original(suite, test, result)
    if isinstance(result, Result) and result._previousTestClass not in (None, type(test)):
        result.leave()


# A result is not told when a class begins and ends, but a hang in a fixture must cost only that class.
unittest.TestSuite._handleClassSetUp = _set_up_class
unittest.TestSuite._tearDownPreviousClass = _tear_down_class
