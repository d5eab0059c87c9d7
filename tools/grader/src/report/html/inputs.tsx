import { cut } from "@goldleaf/base";
import { inputsOf } from "../wording/input-text.ts";
import { Block } from "./text.tsx";

/** The arguments, the files and stdin of one run. */
export function Inputs({ input }: { input: Parameters<typeof inputsOf>[0] }) {
  const parts = inputsOf(input);
  if (parts.length === 0) return input.dialogue ? null : <p class="muted">The input is empty.</p>;
  return (
    <div class="inputs">
      {parts.map(([title, text]) => (
        <Block key={title} title={title} text={cut(text, 4000)} ifEmpty="(empty)" />
      ))}
    </div>
  );
}
