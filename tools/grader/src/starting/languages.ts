// How a new assignment builds and runs a program, in each language that `grade new` offers.

export interface StartingLanguage {
  /** As `--language` takes it. */
  name: string;
  title: string;
  /** The file that students hand in. */
  mainFile: string;
  /** The line that compiles these source files, if the language is compiled. */
  build?(sources: string): string;
  run: string;
  ignore: string[];
  /** The CPU time of a run. It is longer where starting up or running is slower. */
  seconds: number;
  /** The `count` of its `vary` group, where each start of a program is slow. */
  variedInputs?: number;
  /** The endings of its source files. */
  endings: string[];
  /** Its names in a problem package, as in include/python3. */
  codes: string[];
}

export const languages: StartingLanguage[] = [
  {
    name: "c",
    title: "C",
    mainFile: "main.c",
    build: (sources) => `gcc -O2 -std=gnu17 -o main ${sources} -lm`,
    run: "./main",
    ignore: ["*.o"],
    seconds: 2,
    endings: [".c"],
    codes: ["c"],
  },
  {
    name: "cpp",
    title: "C++",
    mainFile: "main.cpp",
    build: (sources) => `g++ -O2 -std=gnu++20 -o main ${sources}`,
    run: "./main",
    ignore: ["*.o"],
    seconds: 2,
    endings: [".cpp", ".cc", ".cxx", ".c++", ".C"],
    codes: ["cpp"],
  },
  {
    name: "java",
    title: "Java",
    mainFile: "Main.java",
    build: (sources) => `javac -g -encoding UTF-8 ${sources}`,
    run: "java Main",
    ignore: ["*.class"],
    seconds: 4,
    variedInputs: 100,
    endings: [".java"],
    codes: ["java"],
  },
  {
    name: "python",
    title: "Python",
    mainFile: "main.py",
    run: "python3 main.py",
    ignore: ["__pycache__", "venv", ".venv"],
    seconds: 4,
    endings: [".py", ".py3"],
    codes: ["python3", "python"],
  },
  {
    name: "node",
    title: "JavaScript",
    mainFile: "main.js",
    run: "node main.js",
    ignore: ["node_modules"],
    seconds: 4,
    endings: [".js"],
    codes: ["javascript"],
  },
];

export const languageNames = languages.map(({ name }) => name);
