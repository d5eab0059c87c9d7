// The values of `compare`.

import { exact, lines, loose } from "./line-modes.ts";
import type { Mode } from "./rules.ts";
import { tokens } from "./tokens.ts";

export const modes: Mode[] = [exact, lines, loose, tokens];

export const modeNamed = (name: string): Mode => modes.find((mode) => mode.name === name) as Mode;
