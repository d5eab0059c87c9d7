// Which of a group's unit tests, and which of their files, students may have.

import { posix } from "node:path";
import { filesOf, GraderError, once, partOf, type Tree, textOf } from "@goldleaf/base";
import type { Assignment, Group, Visibility } from "#model";
import { isHiddenPath } from "./hidden-paths.ts";
import { solutionCopies } from "./solution-copies.ts";
import { namesFolder, withUsedFiles } from "./used-files.ts";

/** `file` is empty for a shell line's tests, since nothing says which files they are in. */
interface TestInFile {
  file: string;
  visibility?: Visibility;
  hidesErrors?: boolean;
}

interface GroupOfTests {
  assignment: Assignment;
  group: Group;
  /** All the tests in its files, and those among them that the group selects. */
  tests: TestInFile[];
  selected: TestInFile[];
  /** The group's own files. */
  files: Tree;
  /** Whether the framework reads this file without being told to. */
  isImplied(path: string): boolean;
  /** The files that the key `secret` names. */
  secret: string[];
}

export interface TestSecrecy {
  /** The files that are secret or that hold a hidden test, wherever they are provided. */
  secretPaths: Set<string>;
  /** The part of the group's own files that students may have. */
  publicFiles: Tree;
  /** Whether this is one of the group's own files that students may not have. */
  isWithheld(path: string): boolean;
  /** Whether students may have all that this test needs. */
  isHandedOut(test: TestInFile): boolean;
  /** Why students lack some of the tests, worded to follow "the tests" in a sentence. */
  whyWithheld: string;
  /** Whether feedback may quote a line of this file. */
  mayQuote(path: string): boolean;
  /** Whether what a compiler or a runner says about this test could quote something secret. */
  isBesideSecrets(test: TestInFile): boolean;
  /** Warnings for staff. */
  warnings: string[];
}

export function secrecyOfTests(about: GroupOfTests): TestSecrecy {
  const { assignment, group, tests, files } = about;
  const absent = about.secret.find((path) => !group.provide?.tree.has(path));
  if (absent)
    throw new GraderError(
      `group ${group.name}: its \`provide\` has no file ${absent} to keep secret`,
    );
  const secret = [...new Set([...about.secret, ...solutionCopies(files, assignment).keys()])];
  const hiddenFiles = tests
    .filter(({ visibility, hidesErrors }) => visibility || hidesErrors)
    .map(({ file }) => file);
  const secretPaths = new Set([...secret, ...hiddenFiles]);
  const publicFiles =
    secretPaths.size > 0 ? filesOfVisibleTests(about, secretPaths) : filesWithNoSecret(about);
  const isShared = (path: string) =>
    path === "" ? !group.provide && assignment.submission.provide !== undefined : !files.has(path);
  const isWithheld = (path: string) => files.has(path) && !publicFiles.has(path);
  return {
    secretPaths,
    publicFiles,
    isWithheld,
    isHandedOut: ({ file }) => !isWithheld(file) && !secretPaths.has(file),
    whyWithheld: [
      hiddenFiles.length > 0 && "whose files hold hidden tests",
      secret.length > 0 && `whose files use the secret ${secret.join(" or ")}`,
    ]
      .filter(Boolean)
      .join(", or "),
    mayQuote: (path) => !secret.includes(path),
    isBesideSecrets: ({ file, visibility }) =>
      secret.length > 0 || (secretPaths.has(file) && (file === "" || !visibility)),
    warnings: [...secretPaths].some(isShared)
      ? [
          `group ${group.name}: it has hidden tests, but students can read every file of submission.provide; move the tests to the group's own \`provide\``,
        ]
      : [],
  };
}

/** All the files of a group that has no secret, except those that may belong to a hidden group. */
function filesWithNoSecret(about: GroupOfTests): Tree {
  const { group, tests, files } = about;
  const needed = once(() => filesOfVisibleTests(about, new Set()));
  const code = once(() => [...needed().keys()].map((path) => textOf(files, path)).join("\n"));
  // Doctests come from the solution, so a file that this group does not select may be a hidden group's.
  const isOfOtherGroup = (path: string) =>
    !group.provide && tests.some(({ file }) => file === path);
  // Nothing is known of what a shell line's tests use.
  const isShellLine = tests.some(({ file }) => file === "");
  const isInHiddenFolder = (path: string) =>
    !isShellLine &&
    posix
      .dirname(path)
      .split("/")
      .some((name) => isHiddenPath(name) && !namesFolder(code(), name));
  return partOf(
    files,
    (path) => !(isOfOtherGroup(path) || isInHiddenFolder(path)) || needed().has(path),
  );
}

/**
 * The files that hold only visible tests, with all that they import. A test file that imports a secret file
 * is left out.
 */
function filesOfVisibleTests(
  { files: tree, selected, isImplied }: GroupOfTests,
  secretPaths: Set<string>,
): Tree {
  const files = filesOf(tree);
  // Jars, the decorators and a package's own file are read without being named, too.
  const isRead = (path: string, user: string) =>
    isImplied(path) ||
    path.endsWith(".jar") ||
    path.startsWith("gradescope_utils/") ||
    path === `${posix.dirname(user)}/__init__.py`;
  const neededBy = (start: string) => [...withUsedFiles([start], [...files.keys()], files, isRead)];
  const kept = new Set(
    [...new Set(selected.map(({ file }) => file))]
      .filter((file) => files.has(file))
      .map(neededBy)
      .filter((paths) => !paths.some((path) => secretPaths.has(path)))
      .flat(),
  );
  return partOf(tree, (path) => kept.has(path));
}
