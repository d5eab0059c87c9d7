import { groupBy } from "@goldleaf/base";
import type { TestId } from "#model";

/** Names each test's check. The test's class or suite is added if another test has the same name. */
export function namesOf(tests: TestId[]): { name: string; aliases: string[] }[] {
  const candidates = tests.map(({ name, class: className, suite }) => [
    name,
    ...(className ? [`${className}.${name}`] : []),
    ...(suite ? [`${suite} > ${name}`] : []),
    [suite, className, name].join(" > "),
  ]);
  const uses = groupBy(
    candidates.flatMap((names) => [...new Set(names)]),
    (name) => name,
  );
  return candidates.map((names, index) => ({
    name: names.find((name) => uses.get(name)?.length === 1) ?? `${names[0]} (${index + 1})`,
    // JUnit 5 adds brackets to a method's name.
    aliases: names.flatMap((name) => [name, name.replace(/\(\)$/, "")]),
  }));
}
