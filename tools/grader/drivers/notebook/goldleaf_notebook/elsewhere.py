"""Stand-ins for features that only Jupyter or Colab has, or that only help a person at a screen."""
import ast
import sys
from contextlib import suppress

from IPython.core.magics import execution, osm, pylab

# Jupyter's kernel and Colab add these magics to IPython. None of them computes anything.
_IDLE_MAGICS = ["autosave", "clear", "less", "man", "more", "store", "tensorflow_version"]


def add_stand_ins(shell):
    for name in _IDLE_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    for name in ["load_ext", "reload_ext"]:
        shell.register_magic_function(_if_installed(shell.find_line_magic(name)), "line", name)
    shell.set_hook("show_in_pager", lambda *_, **__: None)
    shell.ast_transformers.append(ColabImports())


def _if_installed(load_extension):
    def load(line):
        with suppress(ModuleNotFoundError):
            load_extension(line)

    return load


class ColabImports(ast.NodeTransformer):
    """
    An import of google.colab gets a mock, so `drive.mount(...)` does nothing. One that is indented still fails,
    since that is how a notebook finds out whether it runs in Colab.
    """

    def visit_Module(self, module):
        module.body = [new for statement in module.body for new in self._replace(statement)]
        return module

    def _replace(self, statement):
        if not isinstance(statement, (ast.Import, ast.ImportFrom)):
            return [statement]
        package = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
        mocks = []
        for alias in statement.names[:]:
            if f"{package}{alias.name}.".startswith("google.colab."):
                statement.names.remove(alias)
                name = (alias.asname or alias.name).split(".")[0].replace("*", "_")
                mocks += ast.parse(f"{name} = __import__('unittest.mock').mock.MagicMock()").body
        return mocks + ([statement] if statement.names else [])


# `%timeit` repeats its code for many seconds. One run for each measurement has the same effects.
_timeit = execution.Timer.timeit
execution.Timer.timeit = lambda timer, number=1: _timeit(timer, 1) * number

# What these magics say, such as how long `%time` took, is no part of a program's output.
for _magics in [execution, osm, pylab]:
    _magics.print = lambda *values, **options: print(*values, **{"file": sys.stderr, **options})
