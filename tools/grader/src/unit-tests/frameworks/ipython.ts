import type { Need } from "./framework.ts";

/** What runs a notebook, under any framework and in a case. */
export const ipython = {
  name: "IPython",
  probe: "python3 -c 'import IPython'",
  package: "python3-ipython",
  pip: "ipython",
} satisfies Need;
