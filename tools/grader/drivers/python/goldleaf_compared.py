"""Finds what a failed test of equality compared: the call, the value that it gave, and the expected one."""
import ast
import linecache
import re
import traceback

MAX_LENGTH = 20_000

# The two sides of the last `==` that pytest has seen fail, with the frame's file and line.
_last = []


def note(left, right):
    """pytest calls this as the assertion fails, so the innermost frame of a test is at that assertion."""
    frames = ((frame, line) for frame, line in traceback.walk_stack(None) if _is_of_test(frame))
    _last[:] = [next(frames, None), left, right]


def _is_of_test(frame):
    path = frame.f_code.co_filename
    return not ("-packages/" in path or "/unittest/" in path or "/.goldleaf/" in f"/{path}")


def compared_in(error):
    """None unless it is clear which side is the student's. A student's `__repr__` may fail in any way."""
    try:
        return _compared_in(list(traceback.walk_tb(error.__traceback__)))
    except Exception:
        return None


def _compared_in(frames):
    at = max(index for index, (frame, _) in enumerate(frames) if _is_of_test(frame))
    frame, line = frames[at]
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and not hasattr(node, "body")]
    (statement,) = [node for node in statements if node.lineno <= line <= node.end_lineno]
    if isinstance(statement, ast.Assert):
        place, *values = _last
        (operator,), sides = statement.test.ops, [statement.test.left, *statement.test.comparators]
        if place != (frame, line) or not isinstance(operator, ast.Eq):
            return None
        remark = statement.msg
    else:
        inner = frames[at + 1][0]
        if inner.f_code.co_name != "assertEqual" or statement.value.func.attr not in ("assertEqual", "assertEquals"):
            return None
        sides, values = statement.value.args[:2], [inner.f_locals["first"], inner.f_locals["second"]]
        remark = inner.f_locals["msg"]
    expected = _expected_side(sides)
    if expected is None or remark is not None:
        return None
    call = ast.unparse(_WithValues(frame.f_locals).visit(sides[1 - expected]))
    shown = [repr(value)[:MAX_LENGTH] for value in values]
    is_call = isinstance(sides[1 - expected], ast.Call)
    return {"call": call, "isCall": is_call, "expected": shown[expected], "actual": shown[1 - expected]}


def _expected_side(sides):
    """A value that is written out is the expected one. So is a plain name or an `approx`, opposite a call."""

    def rank(side):
        if not any(isinstance(node, (ast.Name, ast.Attribute)) for node in ast.walk(side)):
            return 2
        is_approx = isinstance(side, ast.Call) and ast.unparse(side.func).endswith("approx")
        return 2 if is_approx else int(not any(isinstance(node, ast.Call) for node in ast.walk(side)))

    ranks = [rank(side) for side in sides]
    # A name opposite a call may as well hold the student's answer, and the call compute the right one.
    if max(ranks) == 1 and not _is_named_as_expected(sides[ranks.index(1)]):
        return None
    return None if ranks[0] == ranks[1] else ranks.index(max(ranks))


def _is_named_as_expected(side):
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", ast.unparse(side))
    return any(word.lower() in ("exp", "expect", "expected", "want", "wanted", "correct") for word in words)


class _WithValues(ast.NodeTransformer):
    """
    Replaces each argument that is a variable with its value, if that is short and immutable. A list keeps
    its name, because the call may have changed it.
    """

    def __init__(self, variables):
        self.variables = variables

    def visit_Call(self, call):
        def with_value(node):
            value = self.variables.get(node.id, self) if isinstance(node, ast.Name) else self
            is_plain = type(value) in (int, float, bool, str, type(None)) and len(repr(value)) <= 60
            return ast.Constant(value) if is_plain else self.visit(node)

        call.args = [with_value(node) for node in call.args]
        return call
