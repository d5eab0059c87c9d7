"""IPython with no terminal and no browser. It keeps to what IPython 7.31 has."""
import atexit
import difflib
import dis
import importlib
import os
import sys
import tempfile
import warnings

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .elsewhere import add_stand_ins
from .failure import CellFailure
from .limits import Stopped


class CellCompiler(CachingCompiler):
    """Names the code of a cell as `hw.ipynb[3]`, which is how a traceback then gives its place."""

    cell = source = ""

    def get_code_name(self, raw_code, transformed_code, number):
        # `%run` may run the cells of another notebook.
        is_own = raw_code.strip() in self.source
        return self.cell if is_own else super().get_code_name(raw_code, transformed_code, number)

    def __call__(self, source, filename, *more, **options):
        is_timed_cell = filename.startswith("<timed") and self.source.lstrip().startswith("%%")
        return super().__call__(source, self.cell if is_timed_cell else filename, *more, **options)


class NoEcho(DisplayHook):
    """The value of a cell's last line becomes `_`, and is not shown."""

    def __call__(self, result=None):
        self.check_for_underscore()
        if result is not None:
            self.update_user_ns(result)


class NotebookShell(InteractiveShell):
    @classmethod
    def start(cls, namespace, limit):
        os.environ.setdefault("MPLBACKEND", "agg")
        # With no network, `!pip install` would go on trying until its cell is stopped.
        os.environ.setdefault("PIP_RETRIES", "0")
        warnings.filterwarnings("ignore", "To exit: use")
        config = Config(HistoryManager={"enabled": False}, DisplayFormatter={"active_types": ["text/plain"]})
        classes = {"compiler_class": CellCompiler, "displayhook_class": NoEcho}
        cls.clear_instance()
        # IPython cannot start without a folder for its profile.
        with tempfile.TemporaryDirectory() as folder:
            shell = cls.instance(user_ns=namespace, ipython_dir=folder, config=config, **classes)
        atexit.unregister(shell.atexit_operations)
        shell.db, shell.limit, shell.sources = {}, limit, []
        add_stand_ins(shell)
        return shell

    def run_notebook_cell(self, cell, source):
        """Gives a `CellFailure` if the cell does not run to its end."""
        self.compile.cell, self.compile.source = cell, source
        self.failure, self.line, self.sources = None, 1, []
        # An earlier cell may have written a module.
        importlib.invalidate_caches()
        # In Jupyter each cell starts with no figure open.
        if "matplotlib.pyplot" in sys.modules:
            sys.modules["matplotlib.pyplot"].close("all")
        result = self.run_cell(source, store_history=True)
        self._note(result.error_before_exec or result.error_in_exec)
        return self.failure

    def remove_own_names(self):
        """`get_ipython` stays, because a magic in a function is a call of it."""
        for name, value in self.user_ns_hidden.items():
            if name != "get_ipython" and name in self.user_ns and self.user_ns[name] is value:
                del self.user_ns[name]

    async def run_code(self, code, result=None, **options):
        """IPython calls this for each statement of a cell."""
        if code.co_filename == self.compile.cell:
            self.line = min((line for _, line in dis.findlinestarts(code) if line), default=1)
        try:
            with self.limit.statement(self.compile.cell):
                return await super().run_code(code, result, **options)
        except Stopped as stop:
            self._note(stop)
            return True

    def transform_cell(self, raw_cell):
        code = _with_lines_of(self.compile.source, super().transform_cell(raw_cell))
        self.sources.append(code)
        return code

    def showtraceback(self, *_, **__):
        """Some magics show the error of their code, and then carry on as if there had been none."""
        self._note(sys.exc_info()[1])

    showsyntaxerror = showindentationerror = showtraceback

    def _note(self, error):
        if error is not None and self.failure is None:
            self.failure = CellFailure(error, self.compile.cell, self.line, self.sources)

    def system(self, command):
        sys.stdout.flush()
        self.system_raw(command)

    def init_user_ns(self):
        """Python's own versions of these are the ones that a program and a test's mocks count on."""
        super().init_user_ns()
        for name in ["exit", "quit", "open"]:
            self.user_ns.pop(name, None)

    def init_builtins(self):
        """IPython would hide Python's own `exit` and `quit` while a cell runs."""
        super().init_builtins()
        self.builtin_trap.auto_builtins = {"get_ipython": self.get_ipython}

    def init_sys_modules(self):
        """The module is in `sys.modules` already, and IPython would put its own in that place."""

    def init_virtualenv(self):
        """The tests have chosen where modules are found."""

    def enable_gui(self, gui=None):
        """There is no screen."""

    def enable_matplotlib(self, gui=None):
        return gui, "agg"


def _with_lines_of(source, code):
    """
    IPython drops leading blank lines and joins the lines of a magic. This adds blank lines, so that the rest
    of the code keeps its line numbers.
    """
    lines = code.splitlines(True)
    if len(lines) >= len(source.splitlines()):
        return code
    before, after = ([line.strip() for line in text.splitlines()] for text in (source, code))
    added = 0
    for was_at, is_at, size in difflib.SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        if size and was_at > is_at + added:
            lines[is_at] = "\n" * (was_at - is_at - added) + lines[is_at]
            added = was_at - is_at
    return "".join(lines)
