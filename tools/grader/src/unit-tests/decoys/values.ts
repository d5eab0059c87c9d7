// Works out which values an expression of the tests can have, as far as their source shows.

import { argumentsOf, type Code, calleeText, listLike, receiverOf, remembered } from "#syntax";
import type { Variables } from "./variables.ts";

/** These calls make a list of their arguments. */
const makesList =
  /(^|[.:])((List|Stream|Arguments)\.of|asList|singletonList|arguments|param|Values|values|make_(pair|tuple)|pair(<.*)?|tuple<.*)$/s;

/** These give the items of their one argument, or of their receiver, unchanged. */
const keepsItems = /^(iter|into_iter|stream|values|ValuesIn|GENERATE|table|clone|copied|cloned)$/;

/** These give each item as a pair, after its index or its key. */
const numbersItems = /^(enumerate|items|entries)$/;

export class Values {
  /** The values that were taken apart in a way that this code cannot follow. They may be inputs. */
  readonly lost = new Set<Code>();
  readonly #variables: Variables;
  readonly #structs: (string | undefined)[][];
  readonly #isStudentsType: (name?: string) => boolean;

  constructor(variables: Variables, isStudentsType: (name?: string) => boolean) {
    this.#variables = variables;
    this.#isStudentsType = isStudentsType;
    const structs = variables.all.filter(({ kind }) => kind === "struct");
    this.#structs = [
      ["first", "second"],
      ...structs.map(({ parts }) => parts.map(({ name }) => name)),
    ];
  }

  /**
   * Lists each value that the expression may have. If a value is not written in the tests, the expression
   * itself stands for it.
   */
  readonly of: (code: Code) => Code[] = remembered([], (code) => [
    ...new Set(this.#valuesOf(code)),
  ]);

  /**
   * If the expression only reads from values or collects them, this returns the parts whose values pass
   * through it.
   */
  passedThrough(code: Code): Code[] {
    if (code.kind === "same" || code.kind === "pair" || code.kind === "member")
      return code.parts.slice(0, 1);
    if (code.kind === "list") return code.parts;
    if (code.kind !== "call") return [];
    const { name = "" } = code;
    const args = argumentsOf(code);
    if (name === "" || this.#variables.helpersOf(code).length > 0) return [];
    if (name === "GetParam") return code.parts;
    if (args.length > 0 && (name === "zip" || makesList.test(calleeText(code)))) return args;
    const source = args.length === 0 ? receiverOf(code) : args.length === 1 && args[0];
    return source && (keepsItems.test(name) || numbersItems.test(name)) ? [source] : [];
  }

  #valuesOf(code: Code): Code[] {
    const passed = this.passedThrough(code);
    const [first] = passed;
    if (code.kind === "name") return this.#ofVariable(code);
    if (code.kind === "list" || first === undefined) return [code];
    if (code.kind === "member")
      return this.of(first).flatMap((object) => this.#part(object, code.name, code));
    if (code.kind !== "call") return this.of(first);
    const itemsOf = (list: Code) =>
      this.of(list).flatMap((value) => this.#part(value, undefined, code));
    // Catch2 runs the test once for each item.
    if (code.name === "GENERATE") return itemsOf(first);
    if (code.name === "zip") {
      // All the items of one list take the same place in the pairs, which is all that matters here.
      const columns = passed.map(itemsOf);
      const length = Math.max(...columns.map((column) => column.length));
      const rows = Array.from({ length }, (_, at) =>
        listLike(
          code,
          columns.map((column) => column[at] ?? column[0] ?? code),
        ),
      );
      return [listLike(code, rows)];
    }
    if (numbersItems.test(code.name ?? "")) {
      const index: Code = { ...code, kind: "literal", parts: [], name: "", to: code.from };
      return [
        listLike(
          code,
          itemsOf(first).map((item) => listLike(code, [index, item])),
        ),
      ];
    }
    return makesList.test(calleeText(code)) && receiverOf(code) !== first
      ? [listLike(code, passed)]
      : this.of(first);
  }

  #ofVariable(name: Code): Code[] {
    const bindings = this.#variables.bindingsOf(name);
    if (bindings.length === 0) return [name];
    return bindings.flatMap(({ feed, keys }) => {
      if (feed === undefined) return name;
      return [...(feed.isEach ? [undefined] : []), ...keys].reduce(
        (values, key) => values.flatMap((value) => this.#part(value, key, name)),
        this.of(feed.value),
      );
    });
  }

  /**
   * Gets the item with this key, or every item if there is no key. `asker` is returned in place of a
   * value that is not known.
   */
  #part(object: Code, key: string | undefined, asker: Code): Code[] {
    const unknown = () => {
      this.lost.add(object);
      return [{ ...asker, kind: "other" as const, parts: [] }];
    };
    if (object.kind !== "list" || object.name === "*" || this.#isStudentsType(object.name))
      return unknown();
    const pairs = object.parts.filter(({ kind }) => kind === "pair");
    const placed = object.parts.filter(({ kind }) => kind !== "pair");
    if (key === undefined) return object.parts.flatMap(this.of);
    if (placed.length === 0 && pairs.length > 0)
      return pairs.filter(({ name }) => name === key).flatMap(this.of);
    const places = this.#structs
      .filter((fields) => fields.length === placed.length && fields.includes(key))
      .map((fields) => fields.indexOf(key));
    const [place, ...others] = new Set(/^\d+$/.test(key) ? [Number(key)] : places);
    const item = others.length === 0 && place !== undefined && placed[place];
    return item ? this.of(item) : unknown();
  }
}

const measures = /^(len|length|size|is_?[eE]mpty|empty)$/;

/** The collection whose size this expression is. */
export function measuredBy(code: Code): Code | undefined {
  if (!measures.test(code.name ?? "")) return undefined;
  if (code.kind === "call") return argumentsOf(code)[0] ?? receiverOf(code);
  return code.kind === "member" && code.name === "length" ? code.parts[0] : undefined;
}
