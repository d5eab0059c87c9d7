import { languageOf } from "#languages";
import { type Adaptation, changedFiles } from "./project.ts";

/** gcc accepts `void main` in C, but such a program exits with an arbitrary status. */
export const withIntMain: Adaptation = async ({ own }, output) => {
  const isVoid = [...own].some(
    ([path, bytes]) => path.endsWith(".c") && /\bvoid\s+main\b/.test(`${bytes}`),
  );
  // If the course's compiler options refuse `void main`, that is deliberate, so it is not repaired.
  if (!isVoid || /\berror: /.test(output)) return undefined;
  const parser = await languageOf("main.c")?.loadParser?.(".c");
  if (parser === undefined) return undefined;
  const files = changedFiles(own, /\.c$/, (code) => {
    const main = parser
      .parse(code)
      .topNode.getChildren("FunctionDefinition")
      .find(({ from, to }) => /^void\s+main\s*\(/.test(code.slice(from, to)));
    if (main === undefined) return code;
    const edits: [from: number, to: number, text: string][] = [[main.from, main.from + 4, "int"]];
    main.cursor().iterate(({ name, from, to }) => {
      if (name === "ReturnStatement" && /^return *;$/.test(code.slice(from, to)))
        edits.push([from, to, "return 0;"]);
    });
    return edits.reduceRight(
      (text, [from, to, added]) => text.slice(0, from) + added + text.slice(to),
      code,
    );
  });
  return {
    files,
    note: "Graded `void main` as `int main`, since a `void main` exits with an arbitrary status; write `int main`",
  };
};
