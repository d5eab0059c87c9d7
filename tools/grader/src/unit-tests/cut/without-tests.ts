// Cuts hidden tests out of a file, with the tables, helpers and comments that the other tests do not use.

import { escapeRegExp } from "@goldleaf/base";
import { namesIn } from "#languages";
import type { UnitTest } from "../frameworks/events.ts";
import { type Declaration, withParents } from "./declaration.ts";
import type { TestFile } from "./test-file.ts";

interface Split {
  kept: UnitTest[];
  hidden: UnitTest[];
  /** The text of the other files that import this one. */
  users: string;
}

/**
 * Returns the file's new text, or undefined if a test has no declaration or a kept test shares one with
 * a hidden test.
 */
export function withoutTests(file: TestFile, { kept, hidden, users }: Split): string | undefined {
  const [open, secret] = [kept, hidden].map((tests) => declarationsOf(tests, file));
  if (!open || !secret || open.some((declaration) => secret.includes(declaration)))
    return undefined;

  const reach = reacher(file, [...open, ...secret]);
  const classes = kept.flatMap((test) => file.declarationOf(test) ?? []);
  const imported = file.declarations.filter(
    (declaration) => !declaration.parent && mentions(users, declaration.names),
  );
  const ofTests = reach([...open, ...classes, ...imported], secret);
  const unasked = file.declarations.filter(
    (declaration) =>
      (declaration.isImplicit || declaration.isImport) &&
      !isDocstring(declaration, file) &&
      (declaration.parent === undefined || ofTests.has(declaration.parent)),
  );
  const ofOpen = reach([...ofTests, ...unasked.filter(({ isHook }) => isHook)], secret);
  const onlyHidden = [...reach(secret, open)].filter((declaration) => !ofOpen.has(declaration));
  const [openText, hiddenText] = [[...ofOpen], onlyHidden].map((some) =>
    some.map((declaration) => ownText(declaration, file)).join("\n"),
  ) as [string, string];
  /** A statement such as `CASES.append(...)` belongs to the tests that read what it writes. */
  function fillsHiddenTable(declaration: Declaration): boolean {
    const names =
      declaration.names.length === 0 ? namesIn(ownText(declaration, file), written) : [];
    return mentions(hiddenText, names) && !mentions(`${openText}\n${users}`, names);
  }
  const needed = unasked.filter(
    (declaration) => !onlyHidden.includes(declaration) && !fillsHiddenTable(declaration),
  );
  const staying = reach([...ofOpen, ...needed], secret);
  return file.without(
    new Set(file.declarations.filter((declaration) => !staying.has(declaration))),
    true,
  );
}

const written =
  /(?:^|[:;{])[ \t]*(\w+)(?:\[.*\])?(?: *\+?=(?!=)|\.(?:append|extend|insert|update|add|addAll|put)\()/gm;

/** In Java, the method that gives a test its rows may have the test's own name. */
function declarationsOf(tests: UnitTest[], file: TestFile): Declaration[] | undefined {
  const found = tests.map((test) => file.functionOf(test));
  if (found.includes(undefined)) return undefined;
  const paths = new Set(found.map((declaration) => declaration?.path?.join(" ")));
  return file.declarations.filter(
    (declaration) =>
      found.includes(declaration) ||
      (declaration.path !== undefined && paths.has(declaration.path.join(" "))),
  );
}

/** The text of a declaration. For a class, this is only its header. */
const ownText = (declaration: Declaration, file: TestFile) =>
  file.code.slice(declaration.from, file.membersOf(declaration)[0]?.from ?? declaration.to);

/**
 * Returns a function that finds everything reachable from some declarations, without passing through
 * the `barred` ones.
 */
function reacher(file: TestFile, tests: Declaration[]) {
  const holders = new Set(tests.flatMap(withParents));
  return (starts: Declaration[], barred: Declaration[]): Set<Declaration> => {
    const found = new Set(starts.filter((declaration) => !barred.includes(declaration)));
    for (const user of found) {
      const text = ownText(user, file);
      const isNeeded = (other: Declaration) =>
        other === user.parent ||
        (other.parent === user && !holders.has(user)) ||
        file.isUsedBy(other, user) ||
        // A fixture is asked for by a parameter or a string, and a member may be reached through its class.
        (other.isImplicit
          ? mentions(text, other.names)
          : other.parent && mentions(text, other.names, "\\."));
      for (const other of file.declarations)
        if (!found.has(other) && !barred.includes(other) && isNeeded(other)) found.add(other);
    }
    return found;
  };
}

const mentions = (text: string, names: string[], before = "\\b") =>
  names
    .map((name) => name.replace(/^self\./, ""))
    .some(
      (name) => text.includes(name) && new RegExp(`${before}${escapeRegExp(name)}\\b`).test(text),
    );

const isDocstring = ({ from, to }: Declaration, { code }: TestFile) =>
  /^[a-z]{0,2}["'][\s\S]*["']$/i.test(code.slice(from, to));
