import type { Script, Value } from "@goldleaf/inputs";
import type { SyntaxNode } from "@lezer/common";
import { languageOf } from "#languages";
import type { CallLanguage } from "./framework.ts";

/** Puts a call of the recorder at the start of each method and constructor that a test can call. */
async function recording(path: string, code: string): Promise<string> {
  const parser = path.endsWith(".java") && (await languageOf(path)?.loadParser?.(".java"));
  if (!parser) return code;
  const textOf = (node: SyntaxNode | null | undefined) =>
    node ? code.slice(node.from, node.to) : "";
  const inserts: [at: number, text: string][] = [];
  parser.parse(code).iterate({
    enter({ name, node }) {
      const isConstructor = name === "ConstructorDeclaration";
      const body =
        (isConstructor || name === "MethodDeclaration") &&
        (node.getChild("Block") ?? node.getChild("ConstructorBody"));
      const parameters = body && node.getChild("FormalParameters");
      // The grammar knows no records, and takes one for a method.
      if (!body || !parameters || /\brecord\s+\w+\s*$/.test(code.slice(node.from, parameters.from)))
        return;
      const modifiers = textOf(node.getChild("Modifiers"));
      if (!isConstructor && /\bprivate\b/.test(modifiers)) return;
      const names = [
        ...parameters.getChildren("FormalParameter"),
        ...parameters.getChildren("SpreadParameter"),
      ].map((parameter) => /(\w+)[\s[\]]*$/.exec(textOf(parameter))?.[1]);
      const isStatic = /\bstatic\b/.test(modifiers);
      const kind = isConstructor ? "new" : isStatic ? "function" : "method";
      const at = body.getChild("ExplicitConstructorInvocation")?.to ?? body.from + 1;
      inserts.push([
        at,
        ` goldleaf.Recorder.call("${kind}", ${isStatic ? "null" : "this"}, new Object[] {${names}});`,
      ]);
    },
  });
  return inserts.reduceRight((text, [at, call]) => text.slice(0, at) + call + text.slice(at), code);
}

const shortName = (name: string) => name.replace(/^.*\./, "").replaceAll("$", ".");

function value({ kind, type, text = "", items = [] }: Value): string {
  const list = items.map(value).join(", ");
  if (kind === "opaque") return `an object of the class ${type}`;
  if (kind === "text")
    return type === "char"
      ? `'${JSON.stringify(text).slice(1, -1).replace("'", "\\'")}'`
      : JSON.stringify(text);
  if (kind === "atom") return /^(null|Boolean)$/.test(type) ? text : `${shortName(type)}.${text}`;
  if (type === "entry") return `Map.entry(${list})`;
  if (type.endsWith("[]")) return `new ${shortName(type)} {${list}}`;
  if (kind === "map") return `new ${type}<>(Map.ofEntries(${list}))`;
  if (kind === "list" || kind === "set")
    return `new ${type}<>(${items.length === 1 && items[0]?.type !== "null" ? "List.of" : "Arrays.asList"}(${list}))`;
  if (/NaN|Infinity/.test(text)) return `${type}.valueOf("${text}")`;
  const forms: Record<string, string> = {
    Long: `${text}L`,
    Float: `${text}f`,
    Short: `(short) ${text}`,
    Byte: `(byte) ${text}`,
    BigInteger: `new java.math.BigInteger("${text}")`,
  };
  return forms[type] ?? text;
}

export const javaCalls: CallLanguage = {
  recording,
  value,
  expression({ kind, owner, name, args }, object) {
    const callee =
      kind === "new"
        ? `new ${shortName(owner)}`
        : `${kind === "function" ? shortName(owner) : object}.${name}`;
    return `${callee}(${args.map(value).join(", ")})`;
  },
  statement: (expression, variable) => `${variable ? `var ${variable} = ` : ""}${expression};`,
  test([first], before, last, outcome) {
    const pack = /^(.*)\./.exec(first?.owner ?? "")?.[1];
    const check =
      "raised" in outcome
        ? `assertThrows(${outcome.raised}.class, () -> ${last});`
        : outcome.isFloat
          ? `assertEquals(${outcome.value}, ${last}, 1e-6);`
          : `assertArrayEquals(new Object[] {${outcome.value}}, new Object[] {${last}});`;
    const lines = [
      ...(pack ? [`package ${pack};\n`] : []),
      "import static org.junit.jupiter.api.Assertions.*;\n\nimport java.util.*;\nimport org.junit.jupiter.api.Test;\n",
      "class VariedNAMETest {\n  @Test\n  void varied() {",
      ...[...before, check].map((line) => `    ${line}`),
      "  }\n}\n",
    ];
    return { path: "VariedNAMETest.java", code: lines.join("\n") };
  },
};

/** What drivers/java/Replay.java reads: a line of words for each call. */
export function replayRequest(scripts: Script[]): string {
  const wordsOf = ({ kind, type, text = "", items }: Value): string[] => [
    kind,
    type,
    ...(items ? [`${items.length}`, ...items.flatMap(wordsOf)] : [text]),
  ];
  return scripts
    .flat()
    .map(({ kind, owner, name, args }) =>
      [kind, owner, name, ...args.flatMap(wordsOf)]
        .map((word) => encodeURIComponent(Buffer.from(word).toString()))
        .join(" "),
    )
    .join("\n");
}
