import type { Sandbox } from "@goldleaf/sandbox";
import type { BuildOnce, Program, Variant } from "#build";
import type { InstructorCommands } from "#instructor";
import type { Instrument } from "#instruments";
import type { Assignment } from "#model";
/** The settings and tools that every group can use. It is made once for a whole class. */
export interface CheckContext {
  /** The assignment with all its groups, even if --group selects only some. */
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
  /** Shows a warning to staff. */
  warn(message: string): void;
}

export interface ReadyInstrument {
  instrument: Instrument;
  variant: Variant;
  /** Whether one of the groups being graded asks for this instrument. */
  isUsed: boolean;
  /** Why it cannot run on this machine, if it cannot. */
  whyUnusable(): Promise<string | undefined>;
}
