import { distinct, type Value, valuesIn } from "@goldleaf/inputs";
import type { CallLanguage } from "./framework.ts";

const recorderPath = '__import__("os").path.abspath(".goldleaf/goldleaf_calls.py")';

/** The driver's folder is no longer on the path once the tests run, so the recorder is loaded by its file. */
const watchLines = `
import importlib.util as _util, sys as _sys
if "goldleaf_calls" not in _sys.modules:
    _spec = _util.spec_from_file_location("goldleaf_calls", ${recorderPath})
    _sys.modules["goldleaf_calls"] = _util.module_from_spec(_spec)
    _spec.loader.exec_module(_sys.modules["goldleaf_calls"])
_goldleaf = _sys.modules["goldleaf_calls"]
_goldleaf.watch(globals())
`;

function value({ kind, type, text = "", items = [] }: Value): string {
  const list = items.map(value).join(", ");
  if (kind === "text") return JSON.stringify(text);
  if (kind === "opaque") return `an object of the type ${type}`;
  if (kind === "map")
    return `{${items.map(({ items = [] }) => items.map(value).join(": ")).join(", ")}}`;
  if (kind === "set")
    return type === "set" && list ? `{${list}}` : `${type}(${list && `{${list}}`})`;
  if (kind === "list")
    return type === "tuple" ? `(${list}${items.length === 1 ? "," : ""})` : `[${list}]`;
  return kind === "float" && /^-?(inf|nan)$/.test(text) ? `float("${text}")` : text;
}

export const pythonCalls: CallLanguage = {
  recording: async (path, code) => (path.endsWith(".py") ? code + watchLines : code),
  value,
  expression({ kind, owner, name, args, keywords = [] }, object) {
    const words = args.map((arg, at) =>
      [keywords[at - args.length + keywords.length], value(arg)].filter(Boolean).join("="),
    );
    const [first, second] = words;
    const special: Record<string, string> = {
      __len__: `len(${object})`,
      __str__: `str(${object})`,
      __iter__: `list(${object})`,
      __contains__: `(${first} in ${object})`,
      __getitem__: `${object}[${first}]`,
      __setitem__: `${object}[${first}] = ${second}`,
      __delitem__: `del ${object}[${first}]`,
    };
    if (kind === "get") return `${object}.${name}`;
    const holder =
      kind === "method" ? object : kind === "function" ? owner.split(":")[1] : undefined;
    return Object.hasOwn(special, name)
      ? (special[name] as string)
      : `${holder ? `${holder}.` : ""}${name}(${words.join(", ")})`;
  },
  statement: (expression, variable) => (variable ? `${variable} = ${expression}` : expression),
  test(script, before, last, outcome) {
    const [first] = script;
    const enums = script
      .flatMap(({ args }) => args.flatMap(valuesIn))
      .flatMap(({ type }) => (type.includes(":") ? type : []));
    const names = distinct([
      first?.owner.includes(":") ? first.owner : `${first?.owner}:${first?.name}`,
      ...enums,
    ]);
    const check =
      "raised" in outcome
        ? [
            "with self.assertRaises(Exception) as caught:",
            `    ${last}`,
            `self.assertIn("${outcome.raised}", [one.__name__ for one in type(caught.exception).__mro__])`,
          ]
        : [`self.assert${outcome.isFloat ? "Almost" : ""}Equal(${last}, ${outcome.value})`];
    const lines = [
      "import unittest",
      ...names.map((name) => `from ${name.replace(":", " import ")}`),
      "\n\nclass TestVariedNAME(unittest.TestCase):\n    def test_varied(self):",
      ...[...before, ...check].map((line) => `        ${line}`),
    ];
    return { path: "test_varied_NAME.py", code: `${lines.join("\n")}\n` };
  },
};
