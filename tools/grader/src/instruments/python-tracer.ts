// Which lines of a Python program ran. It needs nothing but the standard library.
import { quote } from "shlex";
import type { Recorder } from "./instrument.ts";

/** Python imports a module of this name as it starts. */
const sitecustomize = `import atexit, dis, os, sys, threading

root = os.environ["GOLDLEAF_ROOT"] + os.sep
steps, calls, paths = set(), set(), {}

def on_call(frame, event, value):
    code = frame.f_code
    name = code.co_filename
    if name not in paths:
        paths[name] = name if name.startswith("<") else os.path.abspath(name)
    path, last = paths[name], 0
    if not path.startswith(root):
        return None
    calls.add((path, code.co_firstlineno, code.co_name))

    def on_step(frame, event, value):
        nonlocal last
        if event in ("line", "return"):
            line = frame.f_lineno if event == "line" else 0
            steps.add((path, last, line))
            last = line
        return on_step
    return on_step

def describe(path, code, ran):
    for _, line in dis.findlinestarts(code):
        if line:
            yield "line %d %d" % (line, line in ran)
    if code.co_flags & 1 and not code.co_name.startswith("<"):  # Only a function has this flag.
        called = (path, code.co_firstlineno, code.co_name) in calls
        yield "function %d %d %s()" % (code.co_firstlineno, called, getattr(code, "co_qualname", code.co_name))
    for inner in code.co_consts:
        if isinstance(inner, type(code)):
            yield from describe(path, inner, ran)

@atexit.register
def report():
    sys.settrace(None)
    with open(os.path.join(os.path.dirname(__file__), "%d.lines" % os.getpid()), "w") as out:
        for path in (os.path.join(at, name) for at, _, names in os.walk(root) for name in names):
            try:
                code = path.endswith(".py") and compile(open(path, "rb").read(), path, "exec")
            except (OSError, SyntaxError, ValueError):
                continue
            if code:
                own = [(start, end) for file, start, end in list(steps) if file == path]
                branches = ["branch %d %d" % step for step in own if step[0]]
                lines = describe(path, code, {end for _, end in own})
                print("file " + path[len(root):], *lines, *branches, sep="\\n", file=out)

threading.settrace(on_call)
sys.settrace(on_call)
`;

const folder = '"$TMPDIR/goldleaf-lines"';

export const pythonTracer: Recorder = {
  languages: ["python"],
  before: `mkdir ${folder} && printf %s ${quote(sitecustomize)} > ${folder}/sitecustomize.py
export GOLDLEAF_ROOT="$(pwd -P)" PYTHONPATH=${folder}"\${PYTHONPATH:+:$PYTHONPATH}"`,
  after: `cat ${folder}/*.lines`,
};
