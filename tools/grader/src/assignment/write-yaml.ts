import { Document, visit } from "yaml";

const maxLine = 160;

/** The text of assignment.yaml, with a line for each key and for each group, unless that would be very long. */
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
