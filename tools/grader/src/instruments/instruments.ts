import type { Instrument } from "./instrument.ts";
import { sanitizers } from "./sanitizers.ts";
import { valgrind } from "./valgrind.ts";
export const instruments: Instrument[] = [valgrind, sanitizers];
