// One assignment in each language, in the layouts that IDEs and students make. Each right one is first
// built and run with its language's own commands, and must then get full marks by cases and by unit tests.
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { folder, under } from "../helpers.ts";
import { gradedClass, needLab } from "./labs.ts";
import c from "./layouts/c.ts";
import cpp from "./layouts/cpp.ts";
import go from "./layouts/go.ts";
import java from "./layouts/java.ts";
import node from "./layouts/node.ts";
import python from "./layouts/python.ts";
import rust from "./layouts/rust.ts";

const cases = {
  "a/stdin": "3 4\n",
  "a/expected/stdout": "7\n12\n",
  "b/stdin": "0 5\n",
  "b/expected/stdout": "5\n0\n",
};

/** The system's Go may be older than the one with which a student made their go.mod. */
const forOlderGo = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      path.endsWith("go.mod")
        ? text.replace(/^go .*/m, "go 1.19").replace(/^toolchain .*/m, "")
        : text,
    ]),
  );

describe.for([c, cpp, go, java, node, python, rust])(
  "$language",
  ({ language, tests, solution, provide, right, wrong }) => {
    const lab = tests === "junit" ? "junit5" : tests;

    test.for(Object.entries(right))(
      "%s is right by its own commands",
      async ([, { plain, files }], context) => {
        needLab(context, lab);
        const { stdout } = await execa(plain, {
          shell: true,
          cwd: folder(forOlderGo(files)),
          input: "3 4\n",
        });
        expect(stdout).toBe("7\n12");
      },
    );

    test.for(["cases: cases", `tests: ${tests}, provide: tests`])(
      "with %s, every right layout gets full marks, and no wrong one does",
      { timeout: 600_000 },
      async (source, context) => {
        needLab(context, lab);
        const results = await gradedClass(
          folder(
            Object.assign(
              {
                "hw/assignment.yaml": `version: 1\nlanguage: ${language}\nsolution: solution\ngroups: [{ name: all, points: 10, ${source} }]\n`,
              },
              under("hw/solution", solution),
              under("hw/cases", cases),
              under("hw/tests", provide),
              ...Object.entries(right).map(([name, { files }]) => under(`class/${name}`, files)),
              ...Object.entries(wrong).map(([name, files]) => under(`class/${name}`, files)),
            ),
          ),
        );
        for (const name of Object.keys(right))
          expect.soft(results[name], name).toMatchObject({ score: 10, attention: [] });
        for (const name of Object.keys(wrong))
          expect.soft(results[name].score, name).toBeLessThan(10);
      },
    );
  },
);
