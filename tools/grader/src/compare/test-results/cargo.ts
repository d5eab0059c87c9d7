// What `cargo test` prints, with its standard error. Stable Rust has no other form of results.
import type { ReportedTest } from "#model";

export function readCargo(output: string): ReportedTest[] | undefined {
  if (!/^running \d+ tests?$/m.test(output)) return undefined;
  return output.split(/^(?= +(?:Running|Doc-tests) )/m).flatMap(testsOfProgram);
}

function testsOfProgram(output: string): ReportedTest[] {
  const source = /^ +(?:Running (?:unittests )?(.*) \(|(Doc-tests) )/.exec(output);
  const [progress = "", ...ends] = output.split(/^failures:$/m);
  const failed = new Set(ends.at(-1)?.match(/(?<=^ {4}).+/gm));
  const hasEnded = /^test result: /m.test(output);
  const lines = progress.matchAll(/^test (.+?)(?: - should panic)? \.\.\. (.*)/gm);
  return [...lines].flatMap(([, name = "", verdict = ""]): ReportedTest | [] => {
    const test = { name, class: source?.[1] ?? source?.[2] };
    if (failed.has(name) || verdict === "FAILED")
      return { ...test, outcome: "failed", ...accountOf(name, ends.join("")) };
    const ignored = /^ignored(?:, (.*))?$/.exec(verdict);
    if (ignored) return { ...test, outcome: "skipped", message: ignored[1] };
    // Output from a test's child process can appear between the test's name and its verdict.
    return verdict === "ok" || hasEnded ? { ...test, outcome: "passed" } : [];
  });
}

function accountOf(name: string, failures: string): Pick<ReportedTest, "message" | "details"> {
  const [, rest = ""] = failures.split(`---- ${name} stdout ----\n`);
  const details = rest.split(/^---- |\n\n\n/m)[0]?.trim();
  const said = /^thread .* panicked at (?:'(.*)|.*:\n(.*))|^(?:Error|note): (.*)/m.exec(rest);
  return { message: said?.slice(1).find(Boolean), details };
}
