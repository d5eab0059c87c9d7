import type { Language } from "./language.ts";

export const ruby: Language = {
  readError(stderr) {
    const [line, name = ""] =
      /^(?:\S+\.rb:\d+:|ruby:).*(\((?:\w+::)*\w+Error\)|syntax error).*/m.exec(stderr) ?? [];
    if (line === undefined) return undefined;
    return { line, kind: /syntax|NameError|LoadError/i.test(name) ? "broken" : "exception" };
  },
  packages: { ruby: "ruby" },
};
