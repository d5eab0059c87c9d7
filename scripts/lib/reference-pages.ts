// The pages of the manual that are made from the built grader: its JSON Schemas and its --help.
import { $, fs, path } from "zx";
import { programPath } from "./repo.ts";

interface Schema {
  description?: string;
  default?: unknown;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

const notice = "<!-- `pnpm reference` writes this page. Edit the source, and run it again. -->";

export const referencePages = async () => ({
  "docs/reference/keys.md": keysPage(),
  "docs/reference/commands.md": await commandsPage(),
});

function keysPage(): string {
  const read = (name: string): Schema =>
    fs.readJsonSync(path.join(path.dirname(programPath("grade")), `${name}.schema.json`));
  const assignment = read("assignment");
  const { groups, compare } = assignment.properties ?? {};
  const modes = compare?.description?.split(/(?<=\.) (?=\w+: )/) ?? [];
  return `${notice}

# Keys

[The assignment's folder](assignment.md) says how these work together.

## assignment.yaml

${tableOf(assignment)}

## A group

A group has one of \`cases\`, \`tests\`, \`vary\`, \`generate\`, \`command\` and \`manual\`.

${tableOf(groups?.items ?? {}, ["limits"])}

## case.yaml

${tableOf(read("case"))}

## Modes of compare

| Mode | Meaning |
| --- | --- |
${modes.map((mode) => mode.replace(/^(\w+): (.)(.*)/, (_, name, first, rest) => `| \`${name}\` | ${first.toUpperCase()}${rest} |`)).join("\n")}
`;
}

/** The table leaves out the inner keys of each key in `unopened`, since the page lists those elsewhere. */
function tableOf(top: Schema, unopened: string[] = []): string {
  const rows = ({ properties = {}, required = [] }: Schema, prefix: string): string[] =>
    Object.entries(properties).flatMap(([key, schema]) => {
      const given = schema.default === undefined ? "" : `\`${JSON.stringify(schema.default)}\``;
      const usual = required.includes(key) ? "required" : schema.properties ? "" : given;
      const choices = schema.enum?.map((choice) => `\`${choice}\``).join(", ");
      const meaning =
        key === "compare"
          ? "One of the [modes](#modes-of-compare)."
          : [choices && `One of ${choices}.`, schema.description].filter(Boolean).join(" ");
      if (meaning === "") throw new Error(`the key ${prefix}${key} has no description`);
      const row = `| \`${prefix}${key}\` | ${usual} | ${meaning.replace(/[|*]/g, "\\$&")} |`;
      return [row, ...(unopened.includes(key) ? [] : rows(schema, `${prefix}${key}.`))];
    });
  return ["| Key | Default | Meaning |", "| --- | --- | --- |", ...rows(top, "")].join("\n");
}

async function commandsPage(): Promise<string> {
  async function sections(words: string[]): Promise<string[]> {
    const help = (await $({ quiet: true })`node ${programPath("grade")} ${words} --help`).stdout;
    const listed =
      help
        .split("\nCommands:\n")[1]
        ?.split("\n\n")[0]
        ?.match(/(?<=^ {2})\w+/gm) ?? [];
    const inner = listed.filter((verb) => verb !== "help").map((verb) => [...words, verb]);
    if (inner.length > 0) return (await Promise.all(inner.map(sections))).flat();
    return [`## grade ${words.join(" ")}\n\n\`\`\`\n${help.trim()}\n\`\`\`\n`];
  }
  return `${notice}

# Commands

With no command, \`grade\` runs \`verify\`. Results go to stdout, and progress and warnings to stderr.
Colour appears only on a terminal, and not under \`NO_COLOR\`.

| Exit status | Meaning |
| --- | --- |
| 0 | All passed. For \`class\`: everyone was graded, whatever they scored. |
| 1 | A check failed, or an audit found a gap. |
| 2 | The command line, the assignment or the machine is at fault. |

${(await sections([])).join("\n")}`;
}
