"""What the three Python drivers share: the request, and the writing of events."""
import faulthandler
import os
import random
import signal
import sys
import traceback
from json import dumps, load
from os import _exit, getpid, write

import goldleaf_compared
import goldleaf_libraries
import goldleaf_missing

with open(".goldleaf/request", encoding="utf-8") as file:
    request = load(file)

# In the solution's first run, no test is asked for by name: the framework is to find them all.
is_discovery = "wanted" not in request
_results = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
_pid = getpid()


def begin():
    """Call this once the framework is imported, so that no student's file can stand in for a part of it."""
    faulthandler.enable(_results, all_threads=False)
    faulthandler.register(signal.SIGTERM, _results, all_threads=False, chain=True)
    # A child process must neither write into the results, nor run this driver again as its main script.
    os.register_at_fork(after_in_child=_forget_results)
    del sys.modules["__main__"].__file__
    sys.excepthook = lambda _, error, __: give_up(error)
    os._exit = _exit_and_say_where
    sys.path[0:1] = [os.getcwd()]
    sys.path += [os.path.abspath(folder) for folder in request["folders"]]
    sys.argv[1:] = []
    # Code that leaves something to chance then gets the same score each time.
    random.seed(0)
    if is_discovery:
        goldleaf_libraries.watch_imports()
    else:
        goldleaf_missing.allow_in(request["provided"])


def _forget_results():
    faulthandler.disable()
    faulthandler.unregister(signal.SIGTERM)


def finish(event="done"):
    """Ends at once, so that a thread or an exit handler of the student's cannot hold the run up."""
    emit(event=event)
    _exit(0)


def give_up(error):
    """Reports that the driver or the framework has failed, so that the student is not blamed."""
    emit(event="broken", message=f"{type(error).__name__}: {error}"[:500])
    _exit(1)


def wanted_among(found):
    """`found` is a list of (id, place, test). A test is wanted by its id, or by its place."""
    if is_discovery:
        return [test for _, _, test in found]
    ids = {tuple(test["id"]) for test in request["wanted"]}
    places = {(test["id"][0], test["place"]) for test in request["wanted"] if "place" in test}
    return [test for test_id, place, test in found if tuple(test_id) in ids or (test_id[0], place) in places]


def emit(**event):
    if getpid() == _pid:
        write(_results, (dumps(_without_none(event), default=_as_json) + "\n").encode())


def _without_none(members):
    return {key: value for key, value in members.items() if value is not None}


def _as_json(value):
    """Points may be a Fraction or a number of NumPy's. Anything else is named, and the engine refuses it."""
    return float(value) if hasattr(value, "__float__") else repr(value)


def start_test(test_id, name, function=None, class_name=None, **more):
    """`function` may carry the marks of gradescope-utils."""
    visibility = getattr(function, "__visibility__", None)
    about = {"file": test_id[0], "name": name, "class": class_name, **more}
    about["weight"] = getattr(function, "__weight__", None)
    about["visibility"] = None if visibility == "visible" else visibility
    about["hidesErrors"] = bool(getattr(function, "__hide_errors__", None)) or None
    if hasattr(function, "__leaderboard_column__") and about["weight"] is None:
        about["weight"] = 0
    goldleaf_missing.touched.clear()
    emit(event="start", id=test_id, test=_without_none(about))


def end_test(test_id, function, failure, skip_reason, printed, arguments=()):
    missing = goldleaf_missing.error_of(function, arguments)
    failure = failure if missing is None else failure_of(missing)
    if failure and missing is None:
        failure = {**failure, "unwritten": goldleaf_missing.unwritten}
    if failure is None and skip_reason is not None:
        return skip(test_id, skip_reason)
    if failure and getattr(function, "__hide_errors__", None):
        # The test's own frames stay, since they show whether the solution has failed a decoy.
        stack = [frame for frame in failure["stack"] if frame["file"].endswith(test_id[0])]
        failure = {"kind": "assertion", "message": function.__hide_errors__, "stack": stack}
        printed = ""
    score = getattr(function, "__score__", None)
    score = int(score) if isinstance(score, bool) else score
    emit(event="end", id=test_id, failure=failure, score=score, printed=printed[-1000:] or None)


def skip(scope, reason):
    """Ends a test, or all the tests of a file, as skipped."""
    emit(event="end", id=scope, isSkipped=True, lacks=goldleaf_libraries.lacked_for(reason))


def leave_out(test_id, name):
    """Reports a test that the framework's settings exclude as skipped, so that staff are told of it."""
    start_test(test_id, name)
    emit(event="end", id=test_id, isSkipped=True)


def load_file(file, importer):
    """Imports a test file. Returns None if that fails."""
    emit(event="start", id=[file], isLoading=True)
    try:
        module = importer()
    except BaseException as error:
        # The frameworks wrap an error in one of their own.
        while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__context__:
            error = error.__context__
        if type(error).__name__ in ("Skipped", "SkipTest"):
            skip([file], str(error))
        else:
            emit(event="end", id=[file], failure=failure_of(error))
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
        said = message.partition(": ")[2]
        compared = goldleaf_compared.compared_in(error)
        return _without_none({"kind": "assertion", "message": said, "stack": stack, "cells": cells, "compared": compared})
    return {"kind": "error", "message": message, "stack": stack, "cells": cells}


def failure_of_example(test, example, got="", error=None):
    """An example of a doctest gave something else than it should, or raised `error`."""
    shown = lambda text: text.strip()[:500] or "nothing"
    message = f"{example.source.strip()} gave {shown(got)}, and should give {shown(example.want)}"
    failure = failure_of(AssertionError(message) if error is None else error)
    failure["stack"].append({"file": test.filename, "line": (test.lineno or 0) + example.lineno + 1})
    return failure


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
