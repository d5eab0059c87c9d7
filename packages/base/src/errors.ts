import { getSystemErrorMap } from "node:util";

/**
 * An error in the command line, the assignment or the machine. It gives exit status 2, and never a zero
 * for a student.
 */
export class GraderError extends Error {}

/** A submission that cannot be read. It scores 0, and the rest of the class is still graded. */
export class BadSubmission extends Error {}

/** Thrown instead of starting a run that would not finish before the deadline. */
export class OutOfTime extends GraderError {
  override message = "the time for grading is used up";
}

/** Describes a system error in words, with its path but not its code, as in "a.txt: permission denied". */
export function reasonOf(error: unknown): string {
  const { errno, message, path } = error as NodeJS.ErrnoException;
  const words = getSystemErrorMap().get(errno ?? 0)?.[1];
  if (words === undefined) return message;
  return path === undefined ? words : `${path}: ${words}`;
}

/** Whether an error is an expected one, which is reported in one line. Any other is a bug in the grader. */
export const isExpected = (error: unknown): boolean =>
  error instanceof GraderError || (error instanceof Error && "syscall" in error);

/** The machine lacks a program that building or running a submission needs. */
export class MissingTool extends GraderError {}
