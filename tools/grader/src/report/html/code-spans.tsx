// The marking page imports this file as #code-spans, because report/index.ts would bring in Node's modules.

/** Shows the text between backticks as code. Three backticks may hold several lines. */
export const codeSpans = (text: string) =>
  text.split(/(```[^`]+```|`[^`]+`)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = part.startsWith("```")
      ? part.slice(3, -3).replace(/^\w*\n|\n$/g, "")
      : part.slice(1, -1);
    return <code key={index}>{code}</code>;
  });
