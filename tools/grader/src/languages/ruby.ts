import type { Language } from "./language.ts";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  endings: [".rb"],
  interpreter: "ruby",
  readError(stderr) {
    const [line, name = ""] =
      /^(?:\S+\.rb:\d+:|ruby:).*(\((?:\w+::)*\w+Error\)|syntax error).*/m.exec(stderr) ?? [];
    if (line === undefined) return undefined;
    return { line, kind: /syntax|NameError|LoadError/i.test(name) ? "broken" : "exception" };
  },
  encodingError: /invalid multibyte char/,
  packages: { ruby: "ruby" },
};
