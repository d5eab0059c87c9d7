// Finds where each variable of the tests gets its values, and which helper functions the tests define.

import { groupBy } from "@goldleaf/base";
import { allWithin, argumentsOf, aroundOf, type Code, functionOf, remembered } from "#syntax";
import { type Feed, tablesOf } from "./tables.ts";

/** A variable gets the part of a feed that these keys lead to. Without a feed, its value is unknown. */
export interface Binding {
  feed?: Feed;
  keys: string[];
  name: Code;
}

/** Items are grouped by the function that a variable belongs to, and then by the variable's name. */
type ByVariable<T> = Map<Code | undefined, Map<string | undefined, T[]>>;

export class Variables {
  readonly all: Code[];
  readonly feeds: Feed[];
  readonly #helpers: Map<string | undefined, Code[]>;
  readonly #names: Map<string | undefined, Code[]>;
  readonly #bindings: ByVariable<Binding>;
  readonly #uses: ByVariable<Code>;
  readonly #scopes = new Map<Code | undefined, Set<string | undefined>>();
  readonly #targets = new Set<Code>();

  constructor(files: Code[]) {
    this.all = files.flatMap((file) => allWithin(file));
    const functions = this.all.filter(({ kind }) => kind === "function");
    this.#helpers = groupBy(functions, nameOfFunction);
    this.#helpers.delete(undefined);
    this.#names = groupBy(
      this.all.filter(({ kind }) => kind === "name"),
      ({ name }) => name,
    );
    this.feeds = this.all.flatMap((code) => this.#feedsOf(code));
    const fed = this.feeds.flatMap((feed) => bindingsIn(feed.target, [], feed));
    const fedNames = new Set(fed.map(({ name }) => name));
    const unfed = functions
      .flatMap(({ parts }) => bindingsIn(parts[0] as Code, []))
      .filter(({ name }) => !fedNames.has(name));
    const bindings = [...fed, ...unfed];
    for (const { name } of bindings) {
      const scope = isOfObject(name) ? undefined : functionsAround(name)[0];
      this.#scopes.set(scope, (this.#scopes.get(scope) ?? new Set()).add(name.name));
      this.#targets.add(name);
    }
    this.#bindings = this.#byVariable(bindings, ({ name }) => name);
    const uses = [...this.#names.values()].flat().filter((name) => !this.isTarget(name));
    this.#uses = this.#byVariable(uses, (name) => name);
  }

  /** Whether this occurrence of the name is being assigned to. */
  isTarget(name: Code): boolean {
    return this.#targets.has(name);
  }

  /** A variable that shadows another is treated as the same variable. At worst, that loses a decoy. */
  bindingsOf(name: Code): Binding[] {
    const alike = this.#bindings.get(this.#scopeOf(name))?.get(name.name) ?? [];
    const latest = latestBefore(name, alike);
    return latest ? [latest] : nearest(alike, (binding) => binding.name.file === name.file);
  }

  /** How often the variable is read. */
  countUses(name: Code): number {
    return this.#uses.get(this.#scopeOf(name))?.get(name.name)?.length ?? 0;
  }

  /** The functions of the tests that this call may mean. */
  helpersOf(call: Code): Code[] {
    const [callee] = call.parts;
    return callee?.kind === "name" ? this.#meantBy(callee) : [];
  }

  /** The places where a function of the tests is named, other than its own definition. */
  mentionsOf(helper: Code): Code[] {
    const named = this.#names.get(nameOfFunction(helper)) ?? [];
    return named.filter((name) => !this.isTarget(name) && this.#meantBy(name).includes(helper));
  }

  #byVariable<T>(items: T[], nameOf: (item: T) => Code): ByVariable<T> {
    const byScope = [...groupBy(items, (item) => this.#scopeOf(nameOf(item)))];
    return new Map(
      byScope.map(([scope, own]) => [scope, groupBy(own, (item) => nameOf(item).name)]),
    );
  }

  #meantBy(name: Code): Code[] {
    const visible = (this.#helpers.get(name.name) ?? []).filter((helper) => {
      const [scope] = functionsAround(helper);
      return scope === undefined || aroundOf(name).includes(scope);
    });
    return nearest(visible, ({ file }) => file === name.file);
  }

  readonly #scopeOf = remembered<Code | undefined>(undefined, (name) => {
    const scopes = [undefined, ...functionsAround(name).reverse()];
    return scopes.find((scope) => this.#scopes.get(scope)?.has(name.name));
  });

  #feedsOf(code: Code): Feed[] {
    const [target, value] = code.parts as [Code, Code];
    if (code.kind === "assign") return [{ target, value, statement: code }];
    if (code.kind === "loop") return [{ target, value, isEach: true }];
    if (code.kind === "function") return tablesOf(code, this.all);
    if (code.kind !== "call") return [];
    return this.helpersOf(code).flatMap((helper) => {
      const parameters = (helper.parts[0] as Code).parts.map(withoutDefault);
      return argumentsOf(code).flatMap((given, at) => {
        const isNamed = given.kind === "pair";
        const target = isNamed
          ? parameters.find(({ name }) => name === given.name)
          : parameters[at];
        const value = isNamed ? (given.parts[0] as Code) : given;
        return target && target.kind !== "other" ? { target, value } : [];
      });
    });
  }
}

/** A function that is assigned to a variable has that variable's name. */
export const nameOfFunction = ({ name, parent }: Code): string | undefined =>
  name ?? (parent?.kind === "assign" ? parent.parts[0]?.name : undefined);

const functionsAround = (code: Code) => aroundOf(code).filter(({ kind }) => kind === "function");

const withoutDefault = (parameter: Code) =>
  parameter.kind === "assign" ? (parameter.parts[0] as Code) : parameter;

/** `self.size` and `this.size` outlive the function that sets them. */
const isOfObject = ({ file, from }: Code) =>
  /^(self|this|cls)\b/.test(file.text.slice(from, from + 5));

const nearest = <T>(some: T[], isNear: (item: T) => boolean) =>
  some.some(isNear) ? some.filter(isNear) : some;

/** In a plain run of statements, a variable has the value that it was last given. */
function latestBefore(use: Code, bindings: Binding[]): Binding | undefined {
  const own = functionOf(use);
  if (bindings.length < 2 || !own || bindings.some(({ name }) => functionOf(name) !== own))
    return undefined;
  const latest = bindings.findLast(({ name, feed }) => (feed?.statement ?? name).to <= use.from);
  const statement = latest?.feed?.statement;
  if (statement === undefined || bindings.some(({ feed }) => !feed?.statement)) return undefined;
  const arounds = aroundOf(use);
  const common = aroundOf(statement).find(
    (code) => code.kind !== "block" || arounds.includes(code),
  );
  const between = common ? arounds.slice(0, arounds.indexOf(common)) : [];
  const isStraight =
    common?.kind === "block" && !between.some(({ kind }) => /^(loop|other)$/.test(kind));
  return isStraight ? latest : undefined;
}

function bindingsIn(target: Code, keys: string[], feed?: Feed): Binding[] {
  const { kind, parts, name = "" } = target;
  if (kind === "name") return [{ feed, keys, name: target }];
  if (kind === "list")
    return parts.flatMap((part, at) =>
      bindingsIn(part, part.kind === "pair" ? keys : [...keys, `${at}`], feed),
    );
  if (parts[0] && kind === "pair") return bindingsIn(parts[0], [...keys, name], feed);
  if (parts[0] && (kind === "same" || kind === "assign")) return bindingsIn(parts[0], keys, feed);
  // The statement changes a part of some variable, or takes a value apart in a way that is not understood.
  return allWithin(kind === "member" ? (parts[0] as Code) : target).flatMap((inner) =>
    inner.kind === "name" ? { keys: [], name: inner } : [],
  );
}
