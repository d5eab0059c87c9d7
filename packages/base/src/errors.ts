import { getSystemErrorMap } from "node:util";

/** The call, the assignment or the machine is at fault: exit status 2, never a student's zero. */
export class GraderError extends Error {}

/** A submission that cannot be read. It scores 0, and the class goes on. */
export class BadSubmission extends Error {}

/** Thrown in place of a run that does not fit before the deadline. */
export class OutOfTime extends GraderError {
  override message = "the time for grading is used up";
}

/** A system error in words, with its path but not its code: "a.txt: permission denied". */
export function reasonOf(error: unknown): string {
  const { errno, message, path } = error as NodeJS.ErrnoException;
  const words = getSystemErrorMap().get(errno ?? 0)?.[1];
  if (words === undefined) return message;
  return path === undefined ? words : `${path}: ${words}`;
}

/** True of the errors that are told in one line. Any other is a bug in the grader. */
export const isExpected = (error: unknown): boolean =>
  error instanceof GraderError || (error instanceof Error && "syscall" in error);

/** The machine lacks a program that building or running a submission needs. */
export class MissingTool extends GraderError {}
