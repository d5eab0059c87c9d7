import type { Sandbox } from "@goldleaf/sandbox";
import type { BuildOnce, Program, Variant } from "#build";
import type { InstructorCommands } from "#instructor";
import type { Instrument } from "#instruments";
import type { Assignment } from "#model";
/** What every group may draw on. It is made once for a whole class. */
export interface CheckContext {
  /** With all its groups, also under --group. */
  assignment: Assignment;
  seed: string;
  workers: number;
  instructor: InstructorCommands;
  /** The program that gives the right answers. */
  reference?: Program;
  solution?: Program;
  instruments: Map<string, ReadyInstrument>;
  /** The build that can record which of its lines run. Absent where no submission is graded. */
  coverageVariant?: Variant;
  /** Absent where no submission is graded. */
  buildOnce?: BuildOnce;
  sandbox?: Sandbox;
  /** For staff. */
  warn(message: string): void;
}

export interface ReadyInstrument {
  instrument: Instrument;
  variant: Variant;
  /** One of the groups that are graded asks for it. */
  isUsed: boolean;
  /** Why it cannot run on this machine, if it cannot. */
  whyUnusable(): Promise<string | undefined>;
}
