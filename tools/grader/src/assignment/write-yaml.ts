import { Document, visit } from "yaml";

const maxLine = 160;

/** Writes assignment.yaml with one line for each key and each group, unless that line would be very long. */
export function assignmentYaml(keys: Record<string, unknown>, comment: string): string {
  const document = new Document(keys, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node) {
      node.flow =
        node !== document.contents &&
        node !== document.get("groups") &&
        JSON.stringify(node).length <= maxLine;
    },
  });
  const text = document.toString({ lineWidth: 0, blockQuote: false });
  return `# yaml-language-server: $schema=assignment.schema.json
# ${comment}
${text}`;
}
