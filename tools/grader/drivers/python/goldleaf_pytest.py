"""Runs pytest, and reports each test as it starts and ends."""
import inspect
import os
import pdb  # pytest imports this late, when a student's code.py could stand in for what it needs.

import pytest

import goldleaf_events as events

outcome = {}


def id_of(item):
    return item.nodeid.split("::", 1)


class Plugin:
    uncollected = []

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        events.emit(event="start", id=[], isLoading=True)
        raised = (yield).excinfo
        events.emit(event="end", id=[], failure=raised and events.failure_of(raised[1].__context__ or raised[1]))

    def pytest_collectstart(self, collector):
        if type(collector) is pytest.Module and not events.load_file(collector.nodeid, lambda: collector.obj):
            collector.collect = list

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if events.is_wanted(id_of(item))]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_pycollect_makeitem(self, obj):
        # When pytest cannot read a test's table of parameters, no frame of the error is in the test file.
        if (yield).excinfo and inspect.isfunction(obj):
            code = inspect.unwrap(obj).__code__
            self.uncollected = [{"file": code.co_filename, "line": code.co_firstlineno}]

    def pytest_exception_interact(self, node, call):
        if isinstance(node, pytest.Collector):
            failure = events.failure_of(call.excinfo.value)
            failure["stack"] += self.uncollected
            self.uncollected = []
            events.emit(event="end", id=node.nodeid.split("::")[:1], failure=failure)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        function = getattr(item, "function", None)
        holder = item.cls.__name__ if getattr(item, "cls", None) else item.nodeid.split("::")[0]
        outcome.update(error=None, is_skipped=False, printed="")
        events.start_test(id_of(item), item.name, function, holder)
        if not (yield).excinfo:
            events.end_test(id_of(item), function, **outcome)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        # Nobody reads pytest's own account of a failure, which takes long to make.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        report = (yield).get_result()
        outcome["is_skipped"] |= report.skipped
        if report.failed:
            error = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
            outcome.update(error=outcome["error"] or error, printed=report.capstdout)

    def pytest_internalerror(self, excinfo):
        events.give_up(excinfo.value)

    def pytest_sessionfinish(self):
        events.finish()


events.begin()
# These plugins shuffle the tests, write files or cost time, and change no verdict.
unused = "randomly cacheprovider faulthandler junitxml doctest pastebin stepwise nose".split()
options = [word for name in unused for word in ("-p", f"no:{name}")]
options += ["-c", events.request.get("config", os.devnull), "--rootdir=.", "--confcutdir=.", "-o", "addopts="]
pytest.main([*options, "--continue-on-collection-errors", "--no-header", *events.request["files"]], [Plugin()])
