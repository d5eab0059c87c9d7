import { fileFolder, folder, grade, right, shout, write, zip } from "../helpers.ts";

export const hostile = "<img src=x onerror=alert(1)> #1?";

/** It is too long for a command line, and is not all text. */
export const largeInput = Buffer.concat([
  Buffer.from(`\n${"row of words\n".repeat(200)}`),
  Buffer.from([0xff, 13, 10]),
]);

const longError = `main.sh:1:1: error: ${"std::vector<int> ".repeat(11)}RIGHTEDGE`;

/** Grades a class, and gives the folder in which `out` lies. */
export async function gradeClass(files, cwd = folder()) {
  write(cwd, files);
  const args = ["class", "hw", "in", "--out", "out", "--no-sandbox"];
  const { stderr, stdout } = await grade(cwd, args);
  if (!stdout.includes("index.html")) throw new Error(stderr);
  return cwd;
}

const mixedFolder = fileFolder();
let mixed: Promise<string> | undefined;

/** It is graded once for each test file, so a test must not change it. */
export function mixedClass() {
  mixed ??= gradeMixedClass();
  return mixed;
}

const gradeMixedClass = async () =>
  gradeClass(
    {
      ...shout(
        {
          submission: { files: ["main.sh"], build: "sh build.sh", provide: "given" },
          groups: [
            { name: "basic", points: 10, cases: "cases", hint: "Use `tr`." },
            {
              name: "tidy",
              points: 2,
              command: "! grep -q TODO main.sh",
              hint: "Finish each TODO.",
            },
            { name: "design", points: 0, command: "grep -q '#' main.sh" },
          ],
        },
        ["two", "wrong"],
      ),
      "hw/given/build.sh": "! grep '^main.sh:' main.sh",
      "hw/cases/large/stdin": largeInput,
      "hw/cases/large/expected/stdout": largeInput.map((byte) =>
        byte >= 97 && byte <= 122 ? byte - 32 : byte,
      ),
      "hw/cases/wrong/expected/stdout": "A WRONG GOLDEN\n",
      "in/Søren Groß/main.sh": `${right}# TODO`,
      "in/Ann Lee/main.sh": "echo before; seq 5001 5060; echo cannot >&2; exit 3",
      "in/Bob Lee/main.sh": "echo planned; exit 0",
      "in/Zoë O’Brien/main.sh": "cat",
      "in/Łukasz/main.sh": `${longError}\n`,
      "in/broken.zip": (await zip({ "main.sh": right })).subarray(0, 60),
      "in/twice/two/main.sh": "cat",
      "in/twice/one/main.sh": right,
      [`in/${hostile}/main.sh`]: `echo '</td><script>alert(1)</script>${"x".repeat(300)}'`,
    },
    mixedFolder,
  );
