// Cuts hidden tests out of a file, with the tables, helpers and comments that the other tests do not use.

import { escapeRegExp } from "@goldleaf/base";
import type { UnitTest } from "../frameworks/events.ts";
import { type Declaration, withParents } from "./declaration.ts";
import type { TestFile } from "./test-file.ts";

interface Split {
  kept: UnitTest[];
  hidden: UnitTest[];
  /** The text of the other files that import this one. */
  users: string;
}

/** The file's new text. Undefined unless each test has a declaration that no test of the other kind shares. */
export function withoutTests(file: TestFile, { kept, hidden, users }: Split): string | undefined {
  const [open, secret] = [kept, hidden].map((tests) => declarationsOf(tests, file));
  if (!open || !secret || open.some((one) => secret.includes(one))) return undefined;

  const reach = reacher(file, [...open, ...secret]);
  const imported = file.declarations.filter((one) => !one.parent && mentions(users, one));
  const ofOpen = reach([...open, ...imported], secret);
  const onlyHidden = [...reach(secret, open)].filter((one) => !ofOpen.has(one));
  // A statement such as `CASES.append(...)` belongs to the table that it fills.
  const isHidden = (one: Declaration) =>
    onlyHidden.includes(one) ||
    (one.names.length === 0 &&
      onlyHidden.some((other) => !other.isImport && file.isUsedBy(other, one)));
  const unasked = file.declarations.filter(
    (one) =>
      (one.isImplicit || one.isImport) &&
      !isHidden(one) &&
      !isDocstring(one, file) &&
      (one.parent === undefined || ofOpen.has(one.parent)),
  );
  const staying = reach([...ofOpen, ...unasked], secret);
  return file.without(new Set(file.declarations.filter((one) => !staying.has(one))), true);
}

/** In Java, the method that gives a test its rows may have the test's own name. */
function declarationsOf(tests: UnitTest[], file: TestFile): Declaration[] | undefined {
  const found = tests.map((test) => file.declarationOf(test));
  // A class that is found in place of a test makes its tests as it is loaded.
  if (found.some((one) => !one || file.membersOf(one).length > 0)) return undefined;
  const paths = new Set(found.map((one) => one?.path?.join(" ")));
  return file.declarations.filter(
    (one) => found.includes(one) || (one.path !== undefined && paths.has(one.path.join(" "))),
  );
}

/** Gives all that some declarations lead to, without passing through the `barred` ones. */
function reacher(file: TestFile, tests: Declaration[]) {
  const holders = new Set(tests.flatMap(withParents));
  return (starts: Declaration[], barred: Declaration[]): Set<Declaration> => {
    const found = new Set(starts.filter((one) => !barred.includes(one)));
    for (const user of found) {
      const text = file.code.slice(user.from, file.membersOf(user)[0]?.from ?? user.to);
      const isNeeded = (other: Declaration) =>
        other === user.parent ||
        (other.parent === user && !holders.has(user)) ||
        file.isUsedBy(other, user) ||
        // A fixture is asked for by a parameter or a string, and a member may be reached through its class.
        (other.isImplicit ? mentions(text, other) : other.parent && mentions(text, other, "\\."));
      for (const other of file.declarations)
        if (!found.has(other) && !barred.includes(other) && isNeeded(other)) found.add(other);
    }
    return found;
  };
}

const mentions = (text: string, { names }: Declaration, before = "\\b") =>
  names
    .map((name) => name.replace(/^self\./, ""))
    .some(
      (name) => text.includes(name) && new RegExp(`${before}${escapeRegExp(name)}\\b`).test(text),
    );

const isDocstring = ({ from, to }: Declaration, { code }: TestFile) =>
  /^[a-z]{0,2}["'][\s\S]*["']$/i.test(code.slice(from, to));
