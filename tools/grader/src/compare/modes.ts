// The values of `compare`.

import { exact, lines, loose, trimmed } from "./line-modes.ts";
import { numbers } from "./numbers.ts";
import type { Mode } from "./rules.ts";
import { contains, pattern } from "./search-modes.ts";
import { tokens } from "./tokens.ts";

export const modes: Mode[] = [exact, trimmed, lines, loose, tokens, numbers, contains, pattern];

export const modeNamed = (name: string): Mode => modes.find((mode) => mode.name === name) as Mode;
