import type { Result } from "#model";
import { displayName } from "../wording/names.ts";
import { safe } from "./page.tsx";

export type LinkOf = (result: Result) => string;

/** A row of links to these students' pages. */
export const Names = ({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) => (
  <p class="names">
    {results.map((result) => (
      <a key={result.submission} href={linkOf(result)}>
        {safe(displayName(result))}
      </a>
    ))}
  </p>
);
