// Describes a shape in plain words, so that the instructor can check it.
import { betweenArgs, fileArg, fileNames } from "./document.ts";
import { type Form, formsIn, type List, listsIn } from "./form.ts";
import type { Shape } from "./shape.ts";

type Names = Map<Form, string>;

export function describeShape({ form, parts, rules, example }: Shape): string[] {
  const all = formsIn(form);
  const byId = (id?: string) => all.find((part) => "id" in part && part.id === id);
  const referred = new Set(
    listsIn(form).map((list) => list.size.tiedTo !== list.id && byId(list.size.tiedTo)),
  );
  for (const rule of rules) rule.describe((part) => `${referred.add(part).size}`);
  const names: Names = new Map(
    all.filter((part) => referred.has(part)).map((part, index) => [part, letter(index)]),
  );
  const words = new Wording(names, byId);

  const titles = ["the arguments", ...fileNames(example), "stdin"];
  const described = parts.flatMap((part, index) => {
    const isFixed = formsIn(part).every(({ is }) => is === "literal" || is === "sequence");
    if (isFixed)
      return index === 0 || index === parts.length - 1
        ? []
        : [`${titles[index]}: as in every case`];
    if (index === 0) return [`${titles[0]}: ${words.inline(part)}`];
    return [`${titles[index]}:`, ...indent(words.lines(part))];
  });
  return [...described, ...rules.map((rule) => rule.describe((part) => names.get(part) ?? ""))];
}

const letter = (index: number) =>
  String.fromCharCode(65 + (index % 26)) + (index >= 26 ? Math.floor(index / 26) : "");

const indent = (lines: string[]) => lines.map((line) => `  ${line}`);

const isNewline = (form?: Form) => form?.is === "literal" && form.text === "\n";

class Wording {
  readonly #names: Names;
  readonly #byId: (id?: string) => Form | undefined;

  constructor(names: Names, byId: (id?: string) => Form | undefined) {
    this.#names = names;
    this.#byId = byId;
  }

  /** Describes a form that is made of whole lines. */
  lines(form: Form): string[] {
    const label = this.#names.has(form) ? `${this.#names.get(form)}: ` : "";
    if (form.is === "list") {
      const title = `${label}${this.#size(form, "times")}${form.until ? `, up to ${JSON.stringify(form.until.trim())}` : ""}:`;
      return [title, ...indent(this.lines(form.item))];
    }
    if (form.is === "either") {
      return form.options.flatMap((option, index) => [
        index === 0 ? "either" : "or",
        ...indent(this.lines(option)),
      ]);
    }
    if (form.is !== "sequence") return [`${label}the line ${this.inline(form)}`];
    const [content, end] = form.parts;
    if (!content || !isNewline(end)) {
      const [first, ...rest] = form.parts.flatMap((part) => this.lines(part));
      return [label + first, ...rest];
    }
    if (content.is === "literal") return [`the line ${this.inline(content) || '""'}`];
    if (content.is !== "either") return [`a line with ${this.inline(content)}`];
    return [
      "a line of one of these forms:",
      ...indent(content.options.map((option) => this.inline(option) || "nothing")),
    ];
  }

  inline(form: Form): string {
    const text = this.#unnamed(form);
    return this.#names.has(form) ? `${this.#names.get(form)} (${text})` : text;
  }

  #unnamed(form: Form): string {
    if (form.is === "field")
      return form.describe().replace(JSON.stringify(fileArg), "a file's name");
    if (form.is === "literal") {
      const text = form.text.replaceAll(betweenArgs, " ").replaceAll(fileArg, "FILE").trim();
      return text && JSON.stringify(text);
    }
    if (form.is === "either")
      return form.options.map((option) => this.inline(option) || "nothing").join("; or ");
    if (form.is === "list") {
      const separator = form.separator?.replace(betweenArgs, "").trim();
      const joint = form.separator === "" ? "nothing" : separator && `"${separator}"`;
      const between = joint ? `, with ${joint} between them` : "";
      return `${this.#size(form, "items")}, each ${this.inline(form.item)}${between}`;
    }
    const pieces = form.parts.map((part) => this.inline(part)).filter(Boolean);
    const [first] = pieces;
    const isUniform = pieces.length > 1 && pieces.every((piece) => piece === first);
    return isUniform ? `${pieces.length} values, each ${first}` : pieces.join(", then ");
  }

  #size({ id, size: { least, most, tiedTo, offset } }: List, noun: string): string {
    const range = least === most ? `${most} ${noun}` : `${least} to ${most} ${noun}`;
    if (tiedTo === id) return `${range}, as many in every line`;
    const other = this.#byId(tiedTo);
    if (tiedTo === undefined || other === undefined) return range;
    if (other.is === "list") return `as many ${noun} as ${this.#names.get(other)}`;
    return `${this.#names.get(other)}${offset ? ` ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}` : ""} ${noun}`;
  }
}
