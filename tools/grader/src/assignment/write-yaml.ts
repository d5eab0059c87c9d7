import { Document, visit } from "yaml";

/** The text of assignment.yaml, with a line for each key and for each group. */
export function assignmentYaml(keys: Record<string, unknown>, comment: string): string {
  const document = new Document(keys, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node) {
      node.flow = node !== document.contents && node !== document.get("groups");
    },
  });
  const text = document.toString({ lineWidth: 0, blockQuote: false });
  return `# yaml-language-server: $schema=assignment.schema.json
# ${comment}
${text}`;
}
