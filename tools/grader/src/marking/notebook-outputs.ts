// The outputs that are saved in a notebook's cells. Only text and pictures are taken, never HTML.

import { stripVTControlCharacters } from "node:util";
import { cut, decodeFile, MiB, printable } from "@goldleaf/base";
import type { OutputView } from "./views.ts";

const maxCharacters = 10_000;
const maxOutputs = 50;
const maxPictureBytes = 16 * MiB;
/** A browser runs no script in a picture, even in an SVG one. */
const pictureTypes = ["image/png", "image/jpeg", "image/gif", "image/svg+xml"];

type Stored = Record<string, unknown>;

/** The outputs of each cell. A notebook that cannot be read has none. */
export function savedOutputs(bytes: Buffer, showsSvg: boolean): OutputView[][] {
  let room = maxPictureBytes;
  function viewOf(output: Stored): OutputView[] {
    // Version 3 of the format has no `data`, and shorter names.
    const { png, jpeg, text, ename, evalue } = output;
    const data = (output.data ?? {
      "image/png": png,
      "image/jpeg": jpeg,
      "text/plain": text,
    }) as Stored;
    const type = pictureTypes.find((name) => data[name] && (showsSvg || !name.includes("svg")));
    if (type) {
      const content = joined(data[type]);
      room -= content.length;
      if (room < 0)
        return [{ text: "(a picture, which is left out because this notebook has so many)" }];
      const base64 = Buffer.from(content, type.includes("svg") ? "utf8" : "base64").toString(
        "base64",
      );
      return [{ picture: `data:${type};base64,${base64}` }];
    }
    const said = ename ? `${joined(ename)}: ${joined(evalue)}` : joined(data["text/plain"]);
    if (said === "") return output.data ? [{ text: "(output that only Jupyter can show)" }] : [];
    const plain = stripVTControlCharacters(cut(said, maxCharacters)).replaceAll("\r\n", "\n");
    return [{ text: printable(plain.trimEnd()) }];
  }
  try {
    const notebook = JSON.parse(decodeFile(bytes).trimStart());
    const sheets: { cells: { outputs?: Stored[] }[] }[] = notebook.worksheets ?? [notebook];
    return sheets
      .flatMap(({ cells }) => cells)
      .map(({ outputs = [] }) => [
        ...outputs.slice(0, maxOutputs).flatMap(viewOf),
        ...(outputs.length > maxOutputs
          ? [{ text: `(and ${outputs.length - maxOutputs} more outputs)` }]
          : []),
      ]);
  } catch {
    return [];
  }
}

const joined = (value: unknown): string =>
  [value]
    .flat()
    .filter((part) => typeof part === "string")
    .join("");
