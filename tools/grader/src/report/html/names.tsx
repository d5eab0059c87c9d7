import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Result } from "#model";
import { displayName } from "../wording/names.ts";
import { safe } from "./page.tsx";

export type LinkOf = (result: Result) => string;

/** How a student is named. The class page provides a function that tells two namesakes apart. */
export const NameOf = createContext(displayName);

export function Name({ result, linkOf }: { result: Result; linkOf: LinkOf }) {
  return <a href={linkOf(result)}>{safe(useContext(NameOf)(result))}</a>;
}

/** A row of links to these students' pages. */
export const Names = ({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) => (
  <p class="names">
    {results.map((result) => (
      <Name key={result.submission} result={result} linkOf={linkOf} />
    ))}
  </p>
);
