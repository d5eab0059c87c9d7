// One assignment in Go, with right and wrong submissions.
import { under } from "../../helpers.ts";

const mod = (name, version = "1.19") => `module ${name}\n\ngo ${version}\n`;

const calcWith = (product, top = "") =>
  `package main\n\n${top}func Add(a, b int) int { return a + b }\nfunc Mul(a, b int) int { return ${product} }\n`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const main = `package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Printf("%d\\n%d\\n", Add(a, b), Mul(a, b))
}
`;
const sources = { "calc.go": calc, "main.go": main };
const flat = { "go.mod": mod("calc"), ...sources };
const hello = 'package main\n\nfunc main() { println("Hello, World!") }\n';
const productIn = (name, sign) =>
  `package ${name}\n\nfunc Product(a, b int) int { return a ${sign} b }\n`;

export default {
  language: "go",
  tests: "go",
  solution: flat,
  provide: {
    "calc_test.go": `package main

import "testing"

func expect(t *testing.T, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestAdds(t *testing.T)             { expect(t, Add(3, 4), 7) }
func TestMultiplies(t *testing.T)       { expect(t, Mul(3, 4), 12) }
func TestMultipliesByZero(t *testing.T) { expect(t, Mul(0, 5), 0) }
`,
  },
  right: {
    "own-module-helper-package": {
      plain: "go run .",
      files: {
        "go.mod": mod("example.com/student/hw1", "1.23.4"),
        "main.go": main,
        "calc.go": calcWith(
          "mathutil.Product(a, b)",
          'import "example.com/student/hw1/internal/mathutil"\n\n',
        ),
        "internal/mathutil/product.go": productIn("mathutil", "*"),
      },
    },
    "vscode-history": {
      plain: "go run main.go calc.go",
      files: {
        ...flat,
        ".vscode/launch.json":
          '{ "configurations": [{ "type": "go", "request": "launch", "program": "." }] }\n',
        ".history/calc_20261012093000.go": stale,
        "tempCodeRunnerFile.go": "Add(a, b), Mul(",
      },
    },
    "goland-function-in-second-file": {
      plain: "cd awesomeProject && go run .",
      files: under("awesomeProject", {
        ".idea/awesomeProject.iml":
          '<module type="WEB_MODULE" version="4"><component name="Go" enabled="true" /></module>\n',
        "go.mod": mod("awesomeProject", "1.24"),
        "main.go": main,
        "calc.go": calc.replace(/func Mul.*\n/, ""),
        "mul.go": calc.replace(/func Add.*\n/, ""),
      }),
    },
    "cmd-folder": {
      plain: "go run ./cmd/calc",
      files: {
        "go.mod": mod("hw1", "1.22.0\n\ntoolchain go1.22.5"),
        ...under("cmd/calc", {
          ...sources,
          "calc.go": calcWith("arith.Product(a, b)", 'import "hw1/pkg/arith"\n\n'),
        }),
        "pkg/arith/arith.go": productIn("arith", "*"),
      },
    },
    "no-module-stale-copies": {
      plain: "go run main.go calc.go",
      files: { ...sources, "calc_old.go": stale, "hello.go": hello },
    },
    "replit-own-tests": {
      plain: "go run .",
      files: {
        ...sources,
        ".replit": 'run = "go run ."\nentrypoint = "main.go"\n',
        "go.mod": mod("main", "1.21"),
        "main_test.go":
          'package main\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }\nfunc TestAdds(t *testing.T) {\n\tif Add(1, 1) != 2 {\n\t\tt.Fail()\n\t}\n}\n',
      },
    },
    "src-beside-data": {
      plain: "go run ./src",
      files: {
        "go.mod": mod("lab1", "1.20"),
        "src/calc.go": calc,
        "src/main.go": main
          .replace('import "fmt"', 'import (\n\t"fmt"\n\t"os"\n)')
          .replace(
            /fmt.Printf\(".*?"/,
            'format, _ := os.ReadFile("data/format.txt")\n\tfmt.Printf(string(format)',
          ),
        "data/format.txt": "%d\n%d\n",
      },
    },
    "nested-with-backup-from-mac": {
      plain: 'cd "Go course/hw1" && go build -o hw1 && ./hw1',
      files: {
        ...under("Go course/hw1", {
          ...sources,
          "go.mod": mod("hello", "1.21.6"),
          ...under("backup", { ...sources, "calc.go": stale }),
          "scratch/try.go": 'package main\n\nimport "os"\n\nfunc main() { x := 1 }\n',
        }),
        "__MACOSX/Go course/hw1/._calc.go": "\0\u0005\u0016\u0007Mac OS X",
      },
    },
    "renamed-main-embedded-file": {
      plain: "go run .",
      files: {
        "go.mod": mod("calculator", "1.18"),
        "calc.go": calc,
        "calculator.go": main.replace(/Printf\(".*?"/, "Printf(format"),
        "format.go":
          'package main\n\nimport _ "embed"\n\n//go:embed assets/format.txt\nvar format string\n',
        "assets/format.txt": "%d\n%d\n",
        "first_try.go": `//go:build ignore\n\n${hello}`,
      },
    },
  },
  wrong: {
    "wrong-module": { ...flat, "calc.go": stale, ...under("backup", flat) },
    "wrong-helper": {
      ...flat,
      "calc.go": calcWith("Product(a, b)"),
      "helpers.go": productIn("main", "+"),
      "helpers.go.bak": productIn("main", "*"),
      "old/helpers.go": productIn("main", "*"),
    },
  },
};
