// Our loader and `ipython hw.ipynb` must give `answer` the same value after each of these notebooks.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { filesForNotebooks } from "../../src/languages/notebook-loader.ts";
import { folder, read } from "../helpers.ts";
import { needIPython, notebook, python } from "./notebooks.ts";

const unusual = {
  "a line magic": ["%time answer = 1 + 1"],
  "a magic's value": ["answer = %time sum(range(11))"],
  "a magic in a function": ["def f(n):\n    m = %time n + 1\n    return m", "answer = f(2)"],
  "a magic with no percent sign": ["pwd", "answer = _ == __import__('os').getcwd()"],
  "a timed cell": ["\n\n%%time\nanswer = 3"],
  "the names of %%timeit": ["answer = 4", "%%timeit -n1 -r1\nanswer = 0"],
  "captured output": ["%%capture said\nprint(5)", "answer = said.stdout"],
  "a written module": ["%%writefile ops.py\nsix = 6", "from ops import six as answer"],
  "%run": ["%%writefile script.py\nanswer = __name__", "%run script.py"],
  "%%bash": ["%%bash --out answer\necho $((3 + 4))"],
  "%env": ["%env COLOUR=red", "import os\nanswer = os.environ['COLOUR']"],
  "%cd": ["!mkdir inner\n%cd inner\nanswer = !basename $PWD\n%cd .."],
  "%reset": ["old = 1", "%reset -f", "answer = 'old' in globals()"],
  extensions: ["%load_ext autoreload\n%autoreload 0\nanswer = 8"],
  "a shell line's output": ["word = 'nine'\nanswer = !echo {word} $word"],
  "a shell line over two lines": ["!echo a \\\n  b > ten\nanswer = open('ten').read()"],
  "a shell line that fails": ["!exit 3\nanswer = _exit_code"],
  "a shell line in a loop": ["for n in 1, 2:\n    !echo $n >> both\nanswer = open('both').read()"],
  "a percent sign that is no magic": ["answer = (25\n% 14), '''\n%time\n!ls'''"],
  "a request for help": ["len?\nanswer = 12"],
  "top-level await": ["import asyncio\nanswer = await asyncio.sleep(0, 13)"],
  "a leading indent": ["  def f():\n      return 14\n  answer = f()"],
  "pasted prompts": [">>> answer = 15\n>>> answer += 1"],
  "Windows line ends": ["if True:\r\n    answer = 17\r\n"],
  "the last value": ["17 + 1", "answer = _"],
  "a future import": ["from __future__ import annotations", "def f(x: no): pass\nanswer = 19"],
  display: ["display(1)\nfrom IPython.display import HTML\nanswer = display(HTML('<b>'))"],
  "a test for Colab": ["try:\n    import google.colab\nexcept ImportError:\n    answer = 'no'"],
  "a pickled dataclass": [
    "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n    x: 'int'",
    "answer = pickle.loads(pickle.dumps(P(20)))",
  ],
  "a pool of processes": [
    "import multiprocessing\ndef twice(n): return 2 * n",
    "with multiprocessing.get_context('fork').Pool(1) as pool: answer = pool.map(twice, [1, 2])",
  ],
  "names that a loader might use": [
    "type = json = path = print = exec = compile = globals = run = shell = cell = sys = In = 21",
    "answer = type + json + path + print + exec + compile + run + shell + cell + In",
    "del type, print, exec, compile, globals",
  ],
};

/** One notebook holds all the rows, since IPython takes a while to start. */
const cells = [
  "answers = open('answers', 'w')\nanswers.close()",
  ...Object.entries(unusual).flatMap(([name, sources]) => [
    "answer = 'unset'",
    ...sources,
    `with open('answers', 'a') as file: file.write(${JSON.stringify(name)} + f': {answer!r}\\n')`,
  ]),
];

const withLoader = (path, text, seconds = 20) => ({
  [path]: text,
  ...Object.fromEntries(filesForNotebooks(new Map([[path, {}]]), [path], seconds)),
});

async function run(files, args, input = "") {
  const cwd = folder({ ...files, "home/.keep": "" });
  const env = { HOME: join(cwd, "home"), TMPDIR: join(cwd, "home") };
  return { ...(await execa(python, ["-B", ...args], { cwd, env, input, reject: false })), cwd };
}

test("the loader reads unusual cells as IPython does, and leaves no profile", async (context) => {
  needIPython(context);
  const files = withLoader("hw.ipynb", notebook(...cells));
  // IPython reads a notebook only through nbformat, so it gets the same cells through its own `run_cell`.
  const feed = `import json
for source in json.loads(${JSON.stringify(JSON.stringify(cells))}): get_ipython().run_cell(source, store_history=True)`;
  const real = await run({}, ["-m", "IPython", "-c", `exec(${JSON.stringify(feed)}, {})`]);
  const expected = read(real.cwd, "answers");
  expect(expected.trimEnd().split("\n")).toHaveLength(Object.keys(unusual).length);
  expect(expected).not.toContain("unset");
  for (const args of [["-c", "import hw"], ["hw.py"]]) {
    const { cwd, stderr } = await run(files, args);
    expect(read(cwd, "answers"), stderr).toBe(expected);
    expect(readdirSync(join(cwd, "home"))).toEqual([".keep"]);
  }
});

test("as a program, a notebook reads its input and prints only what its code prints", async (context) => {
  needIPython(context);
  const text = notebook(
    "%%time\nfirst = input()",
    "first",
    "1 / 0",
    "%%writefile notes.txt\nnothing",
    "%timeit pass\nif __name__ == '__main__': print(first.upper())",
    "exit(3)",
    "print('too late')",
  );
  const { stdout, stderr, exitCode } = await run(withLoader("hw.ipynb", text), ["hw.py"], "ab\n");
  expect({ stdout, exitCode }).toEqual({ stdout: "AB", exitCode: 3 });
  expect(stderr).toContain("hw.ipynb, cell 4, line 1: ZeroDivisionError");
});

test("a module has only the student's names, even if it is called as one of Python's", async (context) => {
  needIPython(context);
  const text = notebook("a = 1", "a", "exit()\nb = 2", "if __name__ == '__main__': c = 3", "d = 4");
  const names = "import code; print(*[name for name in vars(code) if not name.startswith('__')])";
  const files = { ...withLoader("code.ipynb", text), "pdb.py": "raise SystemExit" };
  expect((await run(files, ["-c", names])).stdout).toBe("get_ipython a d");
});

test("what only Jupyter or Colab has does not cost the rest of its cell", async (context) => {
  needIPython(context);
  const text = notebook(
    "from google.colab import drive, files as f\nimport math, google.colab\ndrive.mount('/content')\na = math.floor(1.5)",
    "%autosave 60\n%load_ext absent_formatter\n%matplotlib widget\n%matplotlib inline\nb = 2",
    "%config InlineBackend.figure_format = 'retina'\nimport matplotlib.pyplot as plt\nplt.plot([1])",
    "plt.plot([2])\nc = len(plt.gca().lines)\nplt.show()",
  );
  const files = withLoader("hw.ipynb", text, 60);
  const { stdout, stderr } = await run(files, ["-c", "import hw; print(hw.a, hw.b, hw.c)"]);
  expect(stdout, stderr).toBe("1 2 1");
});

test("with no driver, the loader stops a cell itself, and gives each failure's line", async (context) => {
  needIPython(context);
  const text = notebook(
    "a = 1\nfor _ in range(10**9): pass",
    "for _ in range(10**8):\n    try: int(input())\n    except: pass",
    "import time\ntime.sleep(30)",
    "\n\n!echo \\\n  x\n[][0]",
    "%%time\npass\n{}[0]",
    "%%capture\npass\nabsent",
    "pass\nnot python!",
    "%absent",
    "b = 2",
  );
  const files = withLoader("hw.ipynb", text, 0.3);
  const { stdout, stderr } = await run(files, ["-c", "import hw; print(hw.a, hw.b)"]);
  expect(stdout).toBe("x\n1 2");
  expect(stderr.match(/(?<=^hw\.ipynb, ).*/gm)).toEqual([
    "cell 2, line 2: did not finish in 0.3 s of CPU time",
    expect.stringMatching(/^cell 3, line \d: did not finish/),
    "cell 4, line 2: was still waiting after 1.9 s",
    "cell 5, line 5: IndexError: list index out of range",
    "cell 6, line 3: KeyError: 0",
    "cell 7, line 3: NameError: name 'absent' is not defined",
    "cell 8, line 2: SyntaxError: invalid syntax",
    "cell 9, line 1: UsageError: Line magic function `%absent` not found.",
  ]);
});
