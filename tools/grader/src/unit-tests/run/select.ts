// `select`: a group that has only some of the tests in its files.
import { escapeRegExp, GraderError } from "@goldleaf/base";
import type { Group } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import { namesOf } from "../judge/names.ts";

/** A pattern that names a file, a class or a test also selects everything inside it. */
export function selectTests(
  all: UnitTest[],
  patterns: string[] | undefined,
  group: Group,
): UnitTest[] {
  if (patterns === undefined) return all;
  const names = namesOf(all).map(({ aliases }, at) => {
    const { id, file, name, class: className, method } = all[at] as UnitTest;
    // A class is also known without its package.
    const classes = className ? [className, className.replace(/^([a-z]\w*\.)+/, "")] : [];
    return [
      ...aliases,
      file,
      id.join("::"),
      method,
      ...classes.map((className) => `${className}.${method ?? name}`),
    ].filter((spelling) => spelling !== undefined);
  });
  const chosen = patterns.flatMap((pattern) => {
    const start = new RegExp(
      `^${pattern.split("*").map(escapeRegExp).join(".*")}($|::|[[(/.$]| > )`,
      "s",
    );
    const some = all.filter((_, at) => names[at]?.some((name) => start.test(name)));
    if (some.length > 0) return some;
    const examples = names.slice(0, 5).map(([name]) => name);
    throw new GraderError(
      `group ${group.name}: in select, nothing matches "${pattern}"; its tests have names such as ${examples.join(", ")}`,
    );
  });
  return all.filter((test) => chosen.includes(test));
}
