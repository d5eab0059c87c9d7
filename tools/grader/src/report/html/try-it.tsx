import { count } from "@goldleaf/base";
import { useContext } from "preact/hooks";
import type { Repeat } from "#model";
import { inSteps } from "../wording/failure-text.ts";
import { safe } from "./page.tsx";
import { IsForStaff } from "./reader.ts";
import { Block } from "./text.tsx";

/** For each download's name, the one Try it on the page that holds its bytes. */
export type Holders = Map<string, Repeat>;

/** If several commands need the same file, the first of them holds it. */
export const holdersOf = (repeats: Repeat[]): Holders =>
  new Map(
    repeats
      .toReversed()
      .flatMap((repeat) => (repeat.downloads ?? []).map(({ name }) => [name, repeat] as const)),
  );

export function TryIt({
  repeat,
  holders,
  note,
}: {
  repeat: Repeat;
  holders: Holders;
  note?: string;
}) {
  if (useContext(IsForStaff) || !repeat.command) return null;
  const files = new Map(repeat.downloads?.map(({ name, bytes }) => [name, bytes]));
  return (
    <div class="try-it">
      {files.size > 0 && (
        <>
          <p>
            To try it, first save {files.size > 1 ? "these files" : "this file"} into your own
            folder, without renaming:
          </p>
          <ul>
            {[...files].map(([name, bytes]) => (
              <li key={name}>
                <DownloadLink name={name} bytes={holders.get(name) === repeat && bytes} />
              </li>
            ))}
          </ul>
        </>
      )}
      <Block
        title="Try it: paste this into a terminal, in your own folder"
        text={inSteps(repeat.command)}
      />
      {note && <p>{note}</p>}
    </div>
  );
}

/** Without the bytes, it leads to the link that has them. */
function DownloadLink({ name, bytes }: { name: string; bytes: Buffer | false }) {
  const id = `file-${Buffer.from(name).toString("base64url")}`;
  if (!bytes) return <a href={`#${id}`}>Go to the download of {safe(name)}</a>;
  // This type makes a browser save the bytes, and leave the name alone.
  const url = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
  return (
    <>
      <a id={id} download={name} href={url}>
        {safe(name)}
      </a>{" "}
      <span class="muted">{count(bytes.length, "byte")}</span>
    </>
  );
}
