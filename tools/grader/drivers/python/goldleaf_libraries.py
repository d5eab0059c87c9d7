"""Finds out whether a test of the solution's run was skipped because a library is not installed."""
import ast
import functools
import os
import re
import sys

_work = os.getcwd() + os.sep
# The modules that the assignment's own files asked for in vain, each as (name, path, line).
_not_found = []


class _LastFinder:
    """Python asks this for a module only when no other finder has it."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        frame = sys._getframe(1)
        while frame and (frame.f_code.co_name == "importorskip" or "importlib" in frame.f_code.co_filename):
            frame = frame.f_back
        # Libraries try imports of their own, which say nothing about the tests.
        if frame and path is None and _is_of_assignment(frame.f_code.co_filename):
            _not_found.append((name, frame.f_code.co_filename, frame.f_lineno))


def watch_imports():
    sys.meta_path.append(_LastFinder)


def lacked_for(reason):
    """The library that a skip's reason names, or on whose import the skip with that reason depends."""
    if "no async plugin installed" in reason:
        return "pytest-asyncio"
    for name, path, line in _not_found:
        is_named = re.search(rf"\b{re.escape(name)}\b", reason, re.IGNORECASE)
        if name not in sys.modules and (is_named or _depends_on_import(reason, path, line)):
            return name
    return None


def _depends_on_import(reason, path, line):
    """
    Whether the skip's reason is written in the statement that tries the import, or under a condition on a
    name which that statement sets.
    """
    attempts = [
        node
        for node in _nodes_of(path)
        if isinstance(node, (ast.Try, ast.Assign, ast.Call, ast.If)) and line in _lines_of_attempt(node)
    ]
    if any(_gives(attempt, reason) for attempt in attempts):
        return True
    names = {name for attempt in attempts for name in _names_set_in(attempt)}
    paths = {getattr(module, "__file__", None) for module in list(sys.modules.values())} | {path}
    return any(
        _gives(node, reason) and names & _names_in(condition)
        for other in paths
        if isinstance(other, str) and _is_of_assignment(other)
        for node in _nodes_of(other)
        for condition in _conditions_of(node)
    )


def _is_of_assignment(path):
    return path.startswith(_work) and path.endswith(".py") and os.path.isfile(path)


@functools.lru_cache(maxsize=None)
def _nodes_of(path):
    with open(path, "rb") as source:
        return list(ast.walk(ast.parse(source.read())))


def _lines_of_attempt(node):
    """An `if` tries an import only in its condition, as with `find_spec`."""
    part = node.test if isinstance(node, ast.If) else node
    return range(part.lineno, getattr(part, "end_lineno", part.lineno) + 1)


def _conditions_of(node):
    if isinstance(node, ast.If):
        return [node.test]
    is_skip = isinstance(node, ast.Call) and any("skip" in name for name in _names_in(node.func))
    return [*node.args, *node.keywords] if is_skip else []


def _gives(node, reason):
    return any(isinstance(inner, ast.Constant) and inner.value == reason for inner in ast.walk(node))


def _names_in(node):
    return {getattr(inner, "id", None) or getattr(inner, "attr", None) for inner in ast.walk(node)} - {None}


def _names_set_in(node):
    for inner in ast.walk(node):
        if isinstance(inner, ast.alias):
            yield inner.asname or inner.name
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            yield inner.id
