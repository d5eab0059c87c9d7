// One assignment in Python, with right and wrong submissions.
import { under } from "../../helpers.ts";

const calcWith = (product, top = "") =>
  `${top}def add(a, b):\n    return a + b\n\n\ndef mul(a, b):\n    return ${product}\n`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const main =
  "from calc import add, mul\n\na, b = map(int, input().split())\nprint(add(a, b))\nprint(mul(a, b))\n";
const flat = { "calc.py": calc, "main.py": main };
const productWith = (sign) => `def product(a, b):\n    return a ${sign} b\n`;
const ownTest = "from calc import add\n\n\ndef test_add():\n    assert add(1, 1) == 2\n";

export default {
  language: "python",
  tests: "pytest",
  solution: flat,
  provide: {
    "test_calc.py": `from calc import add, mul


def test_adds():
    assert add(3, 4) == 7


def test_multiplies():
    assert mul(3, 4) == 12


def test_multiplies_by_zero():
    assert mul(0, 5) == 0
`,
  },
  right: {
    "vscode-history": {
      plain: "python3 main.py",
      files: {
        ...flat,
        ".vscode/settings.json": '{ "python.testing.pytestEnabled": true }\n',
        ".history/calc_20260905091200.py": stale,
        "tempCodeRunnerFile.py": "    return a *",
        "test.py": 'import calc\nprint(calc.mul(int(input("a? ")), 2))\n',
      },
    },
    "pycharm-venv": {
      plain: "cd PycharmProjects/hw1 && python3 main.py",
      files: under("PycharmProjects/hw1", {
        ...flat,
        ".idea/hw1.iml": '<module type="PYTHON_MODULE" version="4" />\n',
        "venv/pyvenv.cfg": "home = C:\\Python312\nversion = 3.12.4\n",
        "venv/Scripts/activate_this.py": "import os\nimport site\n",
        "venv/Lib/site-packages/pip/__main__.py": 'if __name__ == "__main__":\n    print("pip")\n',
        "venv/Lib/site-packages/pip/_internal/main.py": "def main(args=None):\n    return 0\n",
      }),
    },
    "helper-package": {
      plain: "python3 main.py",
      files: {
        "main.py": main,
        "calc.py": calcWith("product(a, b)", "from utils import product\n\n\n"),
        "utils/__init__.py": "from .arithmetic import product\n",
        "utils/arithmetic.py": productWith("*"),
        "old/calc.py": stale,
        "old/main.py": main,
      },
    },
    "src-beside-data": {
      plain: "python3 src/main.py",
      files: {
        "src/calc.py": calc,
        "src/main.py":
          'import calc\n\na, b = map(int, input().split())\nwith open("data/format.txt") as file:\n    print(file.read().format(calc.add(a, b), calc.mul(a, b)), end="")\n',
        "data/format.txt": "{}\n{}\n",
        "tests/conftest.py": 'import sys\n\nsys.path.insert(0, "src")\n',
        "tests/test_calc.py": ownTest,
        "pytest.ini": "[pytest]\ntestpaths = tests\naddopts = --cov=src\n",
      },
    },
    "replit-module-as-package": {
      plain: "python3 main.py",
      files: {
        ".replit": 'entrypoint = "main.py"\nmodules = ["python-3.11"]\n',
        "pyproject.toml": '[tool.poetry]\nname = "python-template"\nversion = "0.1.0"\n',
        "main.py": main,
        "calc/__init__.py": "from .operations import add, mul\n",
        "calc/operations.py": calc,
      },
    },
    "visual-studio": {
      plain: "cd PythonApplication1/PythonApplication1 && python3 PythonApplication1.py",
      files: under("PythonApplication1", {
        "PythonApplication1.sln": "Microsoft Visual Studio Solution File, Format Version 12.00\r\n",
        "PythonApplication1/PythonApplication1.pyproj":
          "<Project><PropertyGroup><StartupFile>PythonApplication1.py</StartupFile></PropertyGroup></Project>\r\n",
        "PythonApplication1/PythonApplication1.py": `\uFEFF${main.replaceAll("\n", "\r\n")}`,
        "PythonApplication1/calc.py": `\uFEFF${calc.replaceAll("\n", "\r\n")}`,
      }),
    },
    "jupyter-checkpoints-from-mac": {
      plain: 'cd "Homework 1" && python3 main.py',
      files: {
        ...under("Homework 1", {
          ...flat,
          "calc copy.py": stale,
          ".ipynb_checkpoints/calc-checkpoint.py": stale,
          "Untitled.ipynb": JSON.stringify({
            cells: [
              {
                cell_type: "code",
                source: ["mul(3, 4)"],
                metadata: {},
                outputs: [],
                execution_count: null,
              },
            ],
            metadata: {},
            nbformat: 4,
            nbformat_minor: 4,
          }),
        }),
        "__MACOSX/Homework 1/._calc.py": "\0\u0005\u0016\u0007Mac OS X",
      },
    },
    "main-above-src": {
      plain: "python3 main.py",
      files: {
        "main.py": main.replace("from calc", "from src.calc"),
        "src/__init__.py": "",
        "src/calc.py": calcWith("product(a, b)", "from src.helpers import product\n\n\n"),
        "src/helpers.py": productWith("*"),
        "requirements.txt": "pytest\n",
      },
    },
    "installable-package": {
      plain: "cd hw1-main && python3 -m hw1",
      files: under("hw1-main", {
        "setup.py": 'from setuptools import setup\n\nsetup(name="hw1", packages=["hw1"])\n',
        "hw1/__init__.py": "",
        "hw1/__main__.py": main.replace("from calc", "from .calc"),
        "hw1/calc.py": calc,
        "build/lib/hw1/__init__.py": "",
        "build/lib/hw1/calc.py": stale,
        "tests/test_mine.py": ownTest.replace("from calc", "from hw1.calc"),
      }),
    },
  },
  wrong: {
    "wrong-module": {
      ...under("hw1", { ...flat, "calc.py": stale, "calc_old.py": calc }),
      ...under("hw1/backup", flat),
    },
    "wrong-helper": {
      "main.py": main,
      "calc.py": calcWith("product(a, b)", "from helpers import product\n\n\n"),
      "helpers.py": productWith("+"),
      "Backup/helpers.py": productWith("*"),
    },
  },
};
