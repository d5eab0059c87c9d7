"""Runs a Jupyter notebook in IPython, as if its cells were the code of a module."""
import os
import sys
from contextlib import contextmanager

from . import limits
from .cells import code_cells

# Each cell of this process that has failed, in the form of `cells` in a failure's event.
failed_cells = []


def run(namespace, seconds):
    """
    `namespace` holds the globals of the module NAME.py that stands for NAME.ipynb. If it has `__edit_cells__`,
    that function chooses what is run. Imported assignments of nbgrader keep a copy of graded_cells.py, which sets it.
    """
    path = os.path.abspath(namespace["__file__"][: -len("py")] + "ipynb")
    cells = list(namespace.get("__edit_cells__", list)(code_cells(path)))
    is_program = namespace["__name__"] == "__main__"
    limit = limits.NoLimit() if is_program else limits.limit_for_imports(seconds)
    module_names = {name: value for name, value in namespace.items() if name.startswith("__")}
    # While a module counts as half imported, the threads of multiprocessing cannot pickle its functions.
    if namespace.get("__spec__"):
        namespace["__spec__"]._initializing = False

    with limit.starting(), _without_own_modules(path):
        shell = _import_shell().start(namespace, limit)
    for number, source, *_ in cells:
        failure = shell.run_notebook_cell(f"{path}[{number}]", source)
        # `%reset` deletes the module's own names too.
        namespace.update({**module_names, **namespace})
        if failure is None:
            continue
        if is_program and isinstance(failure.error, (SystemExit, KeyboardInterrupt)):
            raise failure.error
        failed_cells.append(failure.as_event())
        print(f"{os.path.basename(path)}, cell {number}, line {failure.line}: {failure.message}", file=sys.stderr)
    shell.remove_own_names()


def _import_shell():
    try:
        from .shell import NotebookShell
    except ModuleNotFoundError as error:
        if error.name != "IPython":
            raise
        advice = "install it with `sudo apt-get install python3-ipython` or `pip install ipython`"
        raise ImportError(f"a notebook needs IPython; {advice}") from None
    return NotebookShell


@contextmanager
def _without_own_modules(path):
    """IPython imports `code`, `queue` and many more, and must not get a student's file of such a name."""
    folders = {os.getcwd(), os.path.dirname(path)}
    search_path = sys.path[:]
    sys.path[:] = [folder for folder in search_path if os.path.abspath(folder) not in folders]
    name = os.path.basename(path)[: -len(".ipynb")]
    own = sys.modules.pop(name) if _is_file_in(sys.modules.get(name), folders) else None
    try:
        yield
    finally:
        # IPython 7 adds the folder of its extensions.
        sys.path[:] = search_path + [folder for folder in sys.path if folder not in search_path]
        if own:
            sys.modules[name] = own


def _is_file_in(module, folders):
    return os.path.dirname(getattr(module, "__file__", None) or "") in folders
