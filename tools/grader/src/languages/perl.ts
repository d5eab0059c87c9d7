import type { Language } from "./language.ts";

export const perl: Language = {
  name: "perl",
  title: "Perl",
  endings: [".pl"],
  otherEndings: [".pm"],
  interpreter: "perl",
  readError(stderr) {
    // `die` is how a Perl program reports bad input, so only errors before the start count.
    const line =
      /^(syntax error at \S+\.pl line \d+|Can't open perl script|Can't locate \S+\.pm).*/m.exec(
        stderr,
      );
    return line ? { line: line[0], kind: "broken" } : undefined;
  },
  packages: { perl: "perl" },
};
