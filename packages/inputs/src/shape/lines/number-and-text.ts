// A number beside free text, such as an id and a title, or a name and a price.
import { allLearned, joined } from "../form.ts";
import { type LineShape, within } from "../samples.ts";

const patterns = [/^(-?\d+(?:\.\d+)?) (\p{L}.*)$/u, /^(\p{L}.*) (-?\d+(?:\.\d+)?)$/u];

export const numberAndText: LineShape = (samples, position, learn) => {
  const pattern = patterns.find((candidate) => samples.every(({ text }) => candidate.test(text)));
  if (pattern === undefined) return undefined;
  const parts = allLearned(
    [1, 2].map((part) =>
      learn(
        samples.map((sample) => ({ ...sample, text: pattern.exec(sample.text)?.[part] as string })),
        within(position, `part${part}`),
      ),
    ),
  );
  return parts && joined(parts, " ");
};
