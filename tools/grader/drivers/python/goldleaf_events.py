"""What the three Python drivers share: the request, and the writing of events."""
import faulthandler
import os
import random
import signal
import sys
import traceback
from json import dumps, load
from os import _exit, getpid, write

from goldleaf_imports import missing_names

with open(".goldleaf/request", encoding="utf-8") as file:
    request = load(file)

_wanted = request.get("wanted") and {tuple(test) for test in request["wanted"]}
_results = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
_pid = getpid()


def begin():
    """Call this once the framework is imported, so that no student's file can stand in for a part of it."""
    faulthandler.enable(_results, all_threads=False)
    faulthandler.register(signal.SIGTERM, _results, all_threads=False, chain=True)
    sys.excepthook = lambda _, error, __: give_up(error)
    os._exit = _exit_and_say_where
    sys.path[0:1] = [os.getcwd()]
    sys.path += [os.path.abspath(folder) for folder in request["folders"]]
    sys.argv[1:] = []
    # Code that leaves something to chance then gets the same score each time.
    random.seed(0)


def finish():
    """Ends at once, so that a thread or an exit handler of the student's cannot hold the run up."""
    emit(event="done")
    _exit(0)


def give_up(error):
    """The driver or the framework has failed, which must not pass for the student's doing."""
    emit(event="broken", message=f"{type(error).__name__}: {error}"[:500])
    _exit(1)


def is_wanted(test_id):
    return not _wanted or tuple(test_id) in _wanted


def emit(**event):
    if getpid() == _pid:
        write(_results, (dumps({key: value for key, value in event.items() if value is not None}) + "\n").encode())


def start_test(test_id, name, function=None, class_name=None):
    """`function` may carry the marks of gradescope-utils."""
    visibility = getattr(function, "__visibility__", None)
    about = {"file": test_id[0], "name": name, "class": class_name, "weight": getattr(function, "__weight__", None)}
    about["visibility"] = None if visibility == "visible" else visibility
    if hasattr(function, "__leaderboard_column__") and about["weight"] is None:
        about["weight"] = 0
    emit(event="start", id=test_id, test={key: value for key, value in about.items() if value is not None})


def end_test(test_id, function, error, is_skipped, printed):
    failure = None if error is None else failure_of(error)
    if failure and getattr(function, "__hide_errors__", None):
        failure = {"kind": "assertion", "message": function.__hide_errors__, "stack": []}
        printed = ""
    score = getattr(function, "__score__", None)
    emit(event="end", id=test_id, failure=failure, isSkipped=is_skipped, score=score, printed=printed[-1000:] or None)


def load_file(file, importer):
    """Imports a test file. Returns None if that fails."""
    emit(event="start", id=[file], isLoading=True)
    try:
        module = importer()
    except BaseException as error:
        # The frameworks wrap an error in one of their own.
        while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__context__:
            error = error.__context__
        is_skipped = type(error).__name__ in ("Skipped", "SkipTest")
        failure = None if is_skipped else {**failure_of(error), "missing": missing_names(file, error)}
        emit(event="end", id=[file], isSkipped=is_skipped, failure=failure)
        return None
    emit(event="end", id=[file])
    return module


def failure_of(error):
    stack = _frames(reversed(list(traceback.walk_tb(error.__traceback__))))
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        stack.insert(0, {"file": error.filename, "line": error.lineno})
    if isinstance(error, SystemExit):
        return {"kind": "exit", "message": "", "stack": stack}
    lines = traceback.format_exception_only(type(error), error)
    message = next((line for line in lines if not line.startswith(" ")), lines[-1]).strip()[:2000]
    cells = getattr(sys.modules.get("goldleaf_notebook"), "failed_cells", [])
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
        return {"kind": "assertion", "message": message.partition(": ")[2], "stack": stack, "cells": cells}
    return {"kind": "error", "message": message, "stack": stack, "cells": cells}


def _frames(places):
    frames = {}
    for frame, line in places:
        code = frame.f_code
        function = {} if code.co_name.startswith("<") else {"function": f"{code.co_name}()"}
        if "-packages/" not in code.co_filename:
            frames[code.co_filename, line] = {"file": code.co_filename, "line": line or 0, **function}
    # The outermost frames are kept too, since the test file's line is among them.
    stack = list(frames.values())
    return stack[:45] + stack[45:][-15:]


def _exit_and_say_where(status):
    emit(event="stopped", stack=_frames(traceback.walk_stack(sys._getframe(1))))
    _exit(status)
