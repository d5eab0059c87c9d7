import { existsSync } from "node:fs";
import { lacks } from "../helpers.ts";

/** GOLDLEAF_IPYTHON names another Python, with which to try the loader in another version of IPython. */
export const python = process.env.GOLDLEAF_IPYTHON ?? "/usr/bin/python3";

export function needIPython(context) {
  for (const name of ["IPython", "matplotlib"])
    if (!existsSync(`/usr/lib/python3/dist-packages/${name}`)) lacks(context, name);
}

/** Its first cell is prose, so the first of `sources` is cell 2. */
export const notebook = (...sources) =>
  JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: {},
    cells: [
      { cell_type: "markdown", metadata: {}, source: "# Lab" },
      ...sources.map((source) => ({
        cell_type: "code",
        metadata: {},
        outputs: [],
        execution_count: null,
        source: source.split(/(?<=\n)/),
      })),
    ],
  });
