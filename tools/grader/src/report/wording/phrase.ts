import { type Frame, lineOf } from "#model";
/** A sentence as it stands inside a line: in lower case, unless it opens with a name. */
export interface Phrase {
  text: string;
  /** It opens with a file's name or with someone else's words, whose letter case must be kept. */
  opensWithName: boolean;
}

type Part = Phrase | string | number;

/** Builds a phrase from a template. What is filled in counts as a name, unless it is a phrase. */
export function say(literals: TemplateStringsArray, ...parts: Part[]): Phrase {
  const [first] = parts;
  const textOf = (part: Part = "") => (typeof part === "object" ? part.text : part);
  return {
    text: literals.map((literal, index) => literal + textOf(parts[index])).join(""),
    opensWithName: literals[0] === "" && (typeof first !== "object" || first.opensWithName),
  };
}

/** Makes a phrase of Goldleaf's own text, whose first letter may be capitalised in a heading. */
export const ownWords = (text: string): Phrase => ({ text, opensWithName: false });

export const asHeading = ({ text, opensWithName }: Phrase): string =>
  opensWithName ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** Rounded down, so that less than full credit never reads as 100%. */
export const percent = (credit: number) => `${Math.floor(credit * 1e4 + 1e-6) / 100}%`;

export const whereIs = (frame: Frame): string =>
  frame.function ? `in ${frame.function}, ${lineOf(frame)}` : `at ${lineOf(frame)}`;
