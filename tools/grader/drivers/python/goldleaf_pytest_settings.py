"""A plugin that limits pytest to the group's tests, and keeps one test from affecting another's result."""
import os
import pathlib

import pytest

import goldleaf_events as events

files = {os.path.abspath(file) for file in events.request["groupFiles" if events.is_discovery else "files"]}
folders = {str(folder) for file in files for folder in pathlib.Path(file).parents}

# A failure must not end the run or wait for a debugger, and every test runs in this process.
ISOLATING = {"maxfail": 0, "stepwise": False, "stepwise_skip": False, "usepdb": False, "trace": False}
ISOLATING.update(numprocesses=None, dist="no", tx=[], forked=False)
# The solution's run has already applied these, and a student's tests may have other names.
UNSELECTING = {"keyword": "", "markexpr": "", "deselect": None}


def pytest_addoption(parser):
    # The driver has a fault handler of its own, so the plugin that knows this setting is off.
    parser.addini("faulthandler_timeout", "Not used.")


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(parser, args):
    yield
    # An option of a plugin that is not installed also stops the plain command, whose error staff are shown.
    for unknown in parser.parse_known_and_unknown_args(args)[1]:
        args.remove(unknown)


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config):
    for name, value in {**ISOLATING, **({} if events.is_discovery else UNSELECTING)}.items():
        if hasattr(config.option, name):
            setattr(config.option, name, value)
    if events.is_discovery:
        # `testpaths` may describe the course's folder, in which the tests lay elsewhere.
        config.args = [arg for arg in config.args if is_of_group(arg.partition("::")[0])] or ["."]
    else:
        config.args = events.request["files"]
    yield


def is_of_group(path):
    return os.path.abspath(path) in files or os.path.abspath(path) in folders


def ignore_by_path(collection_path):
    return None if is_of_group(collection_path) else True


def ignore_by_old_path(path):
    return ignore_by_path(path)


# pytest 7 renamed the hook's parameter.
pytest_ignore_collect = ignore_by_path if hasattr(pytest, "version_tuple") else ignore_by_old_path
