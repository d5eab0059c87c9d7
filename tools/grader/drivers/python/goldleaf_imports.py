"""Finds the names that a test file imports and the student's code lacks, once that file has failed to load."""
import ast
import os
import sys
import traceback
from importlib import import_module
from importlib.util import resolve_name


def missing_names(file, error):
    """Looks at each `from X import a, b` at the top level of `file`, whose loading raised `error`."""
    path = os.path.abspath(file)
    places = [place for place in traceback.walk_tb(error.__traceback__) if place[0].f_code.co_filename == path]
    if not places:
        return []
    frame, failed_line = places[0]
    package = frame.f_globals.get("__package__")
    with open(path, "rb") as source:
        statements = ast.parse(source.read()).body
    return [
        {"line": statement.lineno, "name": alias.name, "message": message}
        for statement in statements
        if isinstance(statement, ast.ImportFrom)
        for module in _imported(statement, package, may_import=statement.lineno > failed_line)
        for alias in statement.names
        for message in _import_errors(module, alias.name)
    ]


def _imported(statement, package, may_import):
    """Gives the name of the statement's module, unless that module does not load. None is loaded twice."""
    try:
        name = resolve_name("." * statement.level + (statement.module or ""), package)
        if may_import:
            import_module(name)
    except (Exception, SystemExit):
        return []
    return [name] if name in sys.modules else []


def _import_errors(module, name):
    try:
        exec(f"from {module} import {name}", {})
    except ImportError as error:
        # The message ends with the module's path, which differs from one machine to the next.
        return [f"ImportError: {error}".replace(f" ({error.path})", "")] if error.name == module else []
    except (Exception, SystemExit):
        pass
    return []
