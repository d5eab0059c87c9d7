"""Stops a statement of a cell that never ends, so that the cells after it can run."""
import io
import json
import os
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from contextlib import contextmanager, nullcontext

_TICK_SECONDS = 0.05
_FOLDER = os.path.dirname(os.path.abspath(__file__))
_statements_run = Counter()
# A test may replace `open` with a mock.
_open = io.open


class Stopped(BaseException):
    """
    The message completes a sentence that starts with "the cell". `status` is given to each check that needs
    the cell.
    """

    def __init__(self, message, status="timed-out"):
        super().__init__(message)
        self.status = status


def limit_for_imports(seconds):
    progress = os.environ.get("GOLDLEAF_CELL_PROGRESS")
    return SandboxLimit(progress, **json.loads(os.environ["GOLDLEAF_CELLS"])) if progress else TimerLimit(seconds)


class NoLimit:
    """A notebook that runs as a program has the limits of its case."""

    def starting(self):
        return nullcontext()

    def statement(self, cell):
        return nullcontext()


class TimerLimit(NoLimit):
    """Keeps the time itself. It cannot interrupt one long call of a library that is written in C."""

    def __init__(self, seconds):
        self.seconds = seconds

    @contextmanager
    def statement(self, cell):
        cpu_end = time.process_time() + self.seconds
        wall_seconds = 3 * self.seconds + 1
        wall_end = _unhindered_clock() + wall_seconds
        tracer = sys.gettrace()

        def check(frame):
            if time.process_time() > cpu_end:
                _stop(frame, f"did not finish in {self.seconds:g} s of CPU time")
            if _unhindered_clock() > wall_end:
                _stop(frame, f"was still waiting after {wall_seconds:g} s")

        try:
            with _every_tick(check):
                yield
        finally:
            sys.settrace(tracer)


class SandboxLimit:
    """
    Under Goldleaf's drivers the sandbox keeps the time. src/unit-tests/run/run-cells.ts reads from `progress`
    which statement ended the process, and names it in the `stops` of the next process.
    """

    def __init__(self, progress, stops, seconds=None):
        self.progress, self.stops = progress, stops
        self.timer = TimerLimit(seconds) if seconds else NoLimit()
        self.running = [""]

    def starting(self):
        """The time that IPython takes to start is not the student's."""
        return _every_tick(lambda _: self._report())

    @contextmanager
    def statement(self, cell):
        _statements_run[cell] += 1
        key = f"{ascii(os.path.relpath(cell, _FOLDER))} {_statements_run[cell]}"
        if key in self.stops:
            raise Stopped(**self.stops[key])
        self.running.append(key)
        self._report()
        try:
            with self.timer.statement(cell):
                yield
        finally:
            self.running.pop()
            self._report()

    def _report(self):
        with _open(self.progress, "a") as file:
            file.write(f"#cell {self.running[-1]}\n")


@contextmanager
def _every_tick(action):
    """Calls `action` at every tick, by interrupting the main thread. Windows and other threads cannot."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, lambda _, frame: action(frame))
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


def _stop(frame, message):
    """A loop may catch every exception, so the next line of the notebook that runs raises too."""

    def raise_again(_, event, __):
        if event == "line":
            raise Stopped(message)

    cell_frames = [frame for frame, _ in traceback.walk_stack(frame) if ".ipynb[" in frame.f_code.co_filename]
    if not cell_frames:
        return
    for cell_frame in cell_frames:
        cell_frame.f_trace = raise_again
    sys.settrace(lambda *_: None)
    raise Stopped(message)


def _unhindered_clock():
    """The monotonic clock. On Linux, it leaves out the time that this process has spent waiting for a CPU."""
    try:
        with _open("/proc/self/schedstat") as file:
            return time.monotonic() - int(file.read().split()[1]) / 1e9
    except OSError:
        return time.monotonic()
