import type { Need } from "./framework.ts";

/** IPython runs every notebook, both in unit tests and in cases. */
export const ipython = {
  name: "IPython",
  probe: "python3 -c 'import IPython'",
  package: "python3-ipython",
  pip: "ipython",
} satisfies Need;
