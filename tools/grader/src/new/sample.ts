// The small assignments that `grade new` starts from.
import { join } from "node:path";
import { fileEntry, readTree, type Tree, under } from "@goldleaf/base";
import type { OfferedLanguage } from "#languages";

/** A solution, a wrong example, and visible and hidden cases. It passes `verify` and `audit`. */
export function sampleIn(language: OfferedLanguage, templates: string): Tree {
  return new Map([
    ["assignment.yaml", fileEntry(sampleYaml(language))],
    ...readTree(join(templates, "sample/common")),
    ...under("examples", readTree(join(templates, "sample", language.name))),
  ]);
}

function sampleYaml(language: OfferedLanguage): string {
  const { name, variedInputs } = language;
  const count = variedInputs ? `, count: ${variedInputs}` : "";
  return `# yaml-language-server: $schema=assignment.schema.json
version: 1
language: ${name} # \`grade verify\` prints how programs are built and run

# Your answer, as a student would submit it. \`grade verify --update\` writes the goldens from it.
# The other folders in examples/ are wrong answers, and \`grade audit .\` shows which groups catch them.
solution: examples/correct

# Each folder of cases shares its group's points evenly. Students never get a hidden group.
groups:
  - { name: basic, points: 6, cases: cases }
  - { name: edge, points: 4, cases: hidden-cases, hidden: true }
  # A note that tries new inputs, made from your cases. \`grade verify\` prints the rules that they follow.
  - { name: beyond the cases, points: 0, vary: cases${count} }
`;
}
