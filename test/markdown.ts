import { read, root } from "./support.ts";

/** The text of each fenced block of a page that has this word, such as "sh", after its opening fence. */
export const textsOf = (page, wanted) =>
  [...read(root, page).matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(([, kind, text]) =>
    kind === wanted ? [text] : [],
  );
