"""
Runs each test at the place of its graded cell in the student's notebook, as nbgrader does.

A test's body is the code of the cell. It is never called as a function. It runs as a cell, so it sees the
names that the cells above it have set, and the cells below it see its own.
"""
import ast
import contextlib
import functools
import importlib.machinery
import importlib.util
import inspect
import io
import linecache
import os
import re
import sys
import warnings


class Notebook:
    def __init__(self, name, locked=None):
        """`locked` has the code of each read-only cell, by its id."""
        self.name, self.locked = name, locked or {}
        self.tests, self.outcomes, self.module, self.error = {}, {}, None, None

    def cell(self, cell_id):
        def register(test):
            self.tests[cell_id] = test

            @functools.wraps(test)
            def report(case, set_score=None):
                self._run()
                if self.error:
                    raise self.error
                if cell_id not in self.outcomes:
                    case.fail("the cell with this test did not run to its end")
                printed, error, value = self.outcomes[cell_id]
                print(printed, end="")
                if error:
                    raise error
                if set_score and _as_score(value) is not None:
                    set_score(_as_score(value))

            return report

        return register

    def _run(self):
        if self.module:
            return
        if not os.path.exists(self.name + ".py"):
            raise FileNotFoundError(2, "No such file or directory", self.name + ".ipynb")
        spec = importlib.util.spec_from_file_location(self.name, self.name + ".py")
        module = self.module = importlib.util.module_from_spec(spec)
        module.__edit_cells__, module.__run_test__ = self._with_tests, self._run_test
        sys.meta_path.insert(0, _LibrariesBeforeNotebooks)
        main, sys.modules["__main__"] = sys.modules["__main__"], module
        try:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                spec.loader.exec_module(module)
        except Exception as error:
            self.error = error
        finally:
            sys.modules["__main__"] = main

    def _with_tests(self, cells):
        """A test whose cell the student has deleted runs before the next one that is still there."""
        ids = [metadata.get("nbgrader", {}).get("grade_id") for _, _, metadata in cells]
        yield 1, "__name__ = '__main__'"
        order = list(self.tests)
        deleted = [cell_id for cell_id in order if cell_id not in ids]
        for at, ((number, source, _), cell_id) in enumerate(zip(cells, ids)):
            # Of a cell that was copied, the last copy counts.
            if cell_id in ids[at + 1 :]:
                yield number, source
            elif cell_id in self.tests:
                while deleted and order.index(deleted[0]) < order.index(cell_id):
                    yield number, f"__run_test__({deleted.pop(0)!r})"
                yield number, f"__run_test__({cell_id!r})"
            else:
                yield number, self.locked.get(cell_id, source)
        for cell_id in deleted:
            yield cells[-1][0] if cells else 1, f"__run_test__({cell_id!r})"

    def _run_test(self, cell_id):
        names = vars(self.module)
        body, last = _code_of(self.tests[cell_id], names["get_ipython"]())
        printed, complaints, error, value = io.StringIO(), io.StringIO(), None, None
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(complaints), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                exec(body, names)
                value = last and eval(last, names)
            except (Exception, SystemExit) as raised:
                error = raised
        # Magics such as %time report on stderr, and that is no failure.
        has_magics = any("get_ipython" in code.co_names for code in (body, last) if code)
        if complaints.getvalue() and not error and not has_magics:
            error = AssertionError(f"the cell wrote to stderr: {complaints.getvalue()}")
        self.outcomes[cell_id] = printed.getvalue(), error, value


class _LibrariesBeforeNotebooks:
    """In statistics.ipynb, `import statistics` means Python's module, and not the notebook itself."""

    @staticmethod
    def find_spec(name, path, target=None):
        if path is None and os.path.exists(name + ".ipynb"):
            elsewhere = [folder for folder in sys.path if os.path.abspath(folder) != os.getcwd()]
            return importlib.machinery.PathFinder.find_spec(name, elsewhere)


def _code_of(test, shell):
    """The test's body as the code of a module, with its own line numbers, and apart from it a last expression."""
    path, first = inspect.getsourcefile(test), test.__code__.co_firstlineno
    lines = linecache.getlines(path)
    functions = [node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, ast.FunctionDef)]
    function = min((node for node in functions if node.lineno >= first), key=lambda node: node.lineno)
    title = function.body[0]
    indent = " " * title.col_offset
    own = lines[title.end_lineno : function.end_lineno]
    code = ast.parse("\n" * title.end_lineno + "".join(line[len(indent) * line.startswith(indent) :] for line in own))
    # A cell with magics is written as one string.
    if len(code.body) == 1 and isinstance(getattr(code.body[0], "value", None), ast.Constant):
        if isinstance(code.body[0], ast.Expr) and re.search(r"[%!*]", str(code.body[0].value.value)):
            code = ast.parse(shell.transform_cell(code.body[0].value.value))
            for node in ast.walk(code):
                node.lineno = node.end_lineno = function.end_lineno
                node.col_offset = node.end_col_offset = 0
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    return compile(code, path, "exec"), last and compile(ast.Expression(last.value), path, "eval")


def _as_score(value):
    """A number that is the value of a cell's last line is its part credit."""
    try:
        score = float(repr(value))
    except ValueError:
        return None
    return score if score >= 0 else None
