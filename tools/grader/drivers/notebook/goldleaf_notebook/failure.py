"""What is known of a cell that did not run to its end."""
import re
import symtable
import traceback

from .limits import Stopped


class CellFailure:
    def __init__(self, error, cell, line, sources):
        """
        `line` is the line of the statement that was running. `sources` is all the code that IPython parsed
        while it ran the cell.
        """
        self.error, self.cell, self.sources = error, cell, sources
        lines = [at for frame, at in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == cell]
        if isinstance(error, SyntaxError) and error.filename == cell:
            lines.append(error.lineno)
        self.line = (lines and lines[-1]) or line
        if isinstance(error, Stopped):
            self.message = str(error)
        elif isinstance(error, SyntaxError):
            self.message = f"{type(error).__name__}: {error.msg}"
        else:
            said = traceback.format_exception_only(type(error), error)[0]
            self.message = said.strip().replace("IPython.core.error.", "")[:500]

    def as_event(self):
        names = sorted({name for source in self.sources for name in _names_set_by(source)})
        event = {"file": self.cell, "line": self.line, "message": self.message, "names": names}
        return {**event, "stopped": self.error.status} if isinstance(self.error, Stopped) else event


def _names_set_by(source):
    try:
        symbols = symtable.symtable(source, "cell", "exec").get_symbols()
    except (SyntaxError, ValueError):
        # Code that Python cannot read may have been meant to set any name that it does not just call.
        return re.findall(r"\b(?:def|class)\s+(\w+)", source) + re.findall(r"\b(\w+)\b(?!\s*\()", source)
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()]
