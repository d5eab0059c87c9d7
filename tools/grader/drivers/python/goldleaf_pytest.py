"""Runs pytest, and reports each test as it starts and ends."""
import collections
import inspect
import pdb  # pytest imports this late, when a student's code.py could stand in for what it needs.

import pytest

import goldleaf_fork

goldleaf_fork.serve()

import goldleaf_compared
import goldleaf_events as events
import goldleaf_pytest_settings

# The place of each test that is a row of a table, by its node id.
places = {}


def id_of(node):
    return node.nodeid.split("::", 1)


class Collection:
    def __init__(self):
        self.rows = collections.Counter()
        self.collected_files = set()
        self.deselected = []
        self.uncollected_frames = []

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        events.emit(event="start", id=[], isLoading=True)
        raised = (yield).excinfo
        events.emit(event="end", id=[], failure=raised and events.failure_of(raised[1].__context__ or raised[1]))

    def pytest_collectstart(self, collector):
        self.collected_files.add(collector.nodeid)
        if type(collector) is pytest.Module and not events.load_file(collector.nodeid, lambda: collector.obj):
            collector.collect = list

    @pytest.hookimpl(hookwrapper=True)
    def pytest_pycollect_makeitem(self, obj):
        # When pytest cannot read a test's table of parameters, no frame of the error is in the test file.
        if (yield).excinfo and inspect.isfunction(obj):
            code = getattr(inspect.unwrap(obj), "__code__", obj.__code__)
            self.uncollected_frames = [{"file": code.co_filename, "line": code.co_firstlineno}]

    def pytest_exception_interact(self, node, call):
        if isinstance(node, pytest.Collector):
            failure = events.failure_of(call.excinfo.value)
            failure["stack"] += self.uncollected_frames
            self.uncollected_frames = []
            for scope in scopes_within(node):
                events.emit(event="start", id=scope, isLoading=True)
                events.emit(event="end", id=scope, failure=failure)

    def pytest_collectreport(self, report):
        if report.skipped:
            for scope in scopes_within(report):
                events.skip(scope, skip_reason(report))

    def pytest_itemcollected(self, item):
        if hasattr(item, "callspec"):
            table = item.nodeid[: -len(item.name)] + item.originalname
            self.rows[table] += 1
            places[item.nodeid] = f"{table.partition('::')[2]}#{self.rows[table]}"

    def pytest_deselected(self, items):
        self.deselected += items

    def pytest_collection_modifyitems(self, items):
        items[:] = events.wanted_among([(id_of(item), places.get(item.nodeid), item) for item in items])

    def pytest_collection_finish(self):
        if events.is_discovery:
            for item in self.deselected:
                events.leave_out(id_of(item), item.name)
            for file in sorted(set(events.request["likelyFiles"]) - self.collected_files):
                events.leave_out([file], file)


def scopes_within(collector):
    """A file is a scope by itself. A class or a folder stands for the wanted tests that are in it."""
    if events.is_discovery or collector.nodeid in events.request["files"]:
        return [id_of(collector) if collector.nodeid not in ("", ".") else []]
    starts = ("",) if collector.nodeid in ("", ".") else (f"{collector.nodeid}::", f"{collector.nodeid}/")
    return [test["id"] for test in events.request["wanted"] if "::".join(test["id"]).startswith(starts)]


def skip_reason(report):
    """An expected failure is reported as a skip with no reason."""
    return report.longrepr[2].replace("Skipped: ", "", 1) if isinstance(report.longrepr, tuple) else ""


def failure_of(error):
    error = error.failures[0] if type(error).__name__ == "MultipleDoctestFailures" else error
    if type(error).__name__ == "DocTestFailure":
        return events.failure_of_example(error.test, error.example, error.got)
    if type(error).__name__ == "UnexpectedException":
        return events.failure_of_example(error.test, error.example, error=error.exc_info[1])
    return events.failure_of(error)


class Run:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_parse(self):
        raised = (yield).excinfo
        if raised and isinstance(raised[1], pytest.UsageError):
            events.give_up(raised[1])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        function = getattr(item, "function", None)
        holder = item.cls.__name__ if getattr(item, "cls", None) else id_of(item)[0]
        self.raised = None
        self.outcome = {"failure": None, "skip_reason": None, "printed": "", "arguments": []}
        events.start_test(id_of(item), item.name, function, holder, place=places.get(item.nodeid))
        if not (yield).excinfo:
            events.end_test(id_of(item), function, **self.outcome)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        # Nobody reads pytest's own account of a failure, which takes long to make.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        yield
        self.raised = self.raised or call.excinfo
        self.outcome["arguments"] += (getattr(item, "funcargs", None) or {}).values()

    def pytest_runtest_logreport(self, report):
        """This has the verdict as the instructor's plugins have left it."""
        if report.skipped:
            self.outcome["skip_reason"] = skip_reason(report)
        if report.failed:
            error = self.raised.value if self.raised else AssertionError(str(report.longrepr))
            self.outcome.update(failure=self.outcome["failure"] or failure_of(error), printed=report.capstdout)
        if not report.passed:
            self.raised = None

    def pytest_assertrepr_compare(self, op, left, right):
        if op == "==":
            goldleaf_compared.note(left, right)

    def pytest_internalerror(self, excinfo):
        events.give_up(excinfo.value)

    def pytest_sessionfinish(self):
        events.finish()


events.begin()
if events.request["needsPytest9"] and int(pytest.__version__.split(".")[0]) < 9:
    events.give_up(pytest.UsageError(f"pytest {pytest.__version__} cannot read these settings, which need pytest 9"))
# Naming the files has pytest load the conftest.py of each before any test.
named = [] if events.is_discovery else events.request["files"]
options = [*events.request["options"], "-p", "no:faulthandler", "--no-header", *named]
pytest.main(options, [goldleaf_pytest_settings, Collection(), Run()])
