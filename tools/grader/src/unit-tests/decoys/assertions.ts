// Finds the assertions that demand an exact result: that two things are equal, or that one is true or
// false. Assertions with a tolerance, a pattern or a choice of answers are skipped, because two
// different ones can both hold.

import {
  allWithin,
  argumentsOf,
  bare,
  type Code,
  calleeText,
  listLike,
  receiverOf,
  textOf,
} from "#syntax";

export interface Assertion {
  /** The call or the `if` that fails the test. */
  statement: Code;
  /** Two things that must be equal, or one that must be true or false. */
  sides: Code[];
}

const equalPair =
  /^(assert(Is|Same|(List|Dict|Set|Tuple|Sequence|MultiLine|Count|Array|Iterable)?Equals?)|assert_(eq|(array_)?equal)|(EXPECT|ASSERT)_(STR)?EQ|equal|(strict|deep|deepStrict)Equal)$/;
const wantsTrue = /^(assert|assertTrue|(EXPECT|ASSERT)_TRUE|REQUIRE|CHECK|ok)$/;
const wantsFalse = /^(assertFalse|(EXPECT|ASSERT|REQUIRE|CHECK)_FALSE)$/;
const takesMatcher = /^(assertThat|(EXPECT|ASSERT|REQUIRE|CHECK)_THAT)$/;
const matchesOne = /^(is|equalTo|Eq|StrEq|Equals|ContainerEq|ElementsAreArray|RangeEquals)$/;
const matchesAll = /^((Unordered)?ElementsAre|contains(InAnyOrder)?)$/;

/** The links of a chain that starts with `expect(x)` or `assertThat(x)`. */
const chainStart = /^(expect|assertThat\w*)$/;
const chainEqual =
  /^(toBe|toEqual|toStrictEqual|isEqualTo|equal|eql|containsExactly\w*ElementsOf)$/;
const chainProperty =
  /^(toHave(Length|BeenCalledTimes)|has(Size|Message|Value|ToString)|withMessage)$/;
const chainAll = /^contains(Exactly(InAnyOrder)?|Only)$/;
const chainTruth = /^(toBeTruthy|toBeFalsy|isTrue|isFalse)$/;
const chainLoosens =
  /^(not|using.*|with(Precision|Comparator.*)|ignoring.*|comparing.*|include|contain|any)$/;

const givesEquality =
  /^(reflect\.DeepEqual|(slices|bytes|maps|cmp)\.Equal|(Arrays|Objects)\.(deepE|e)quals)$/;
const hasTolerance = /close|approx|near|almost|within|float|toler|eps/i;
const fails = /^(fail|Fail(Now)?|Fatalf?|Errorf?|FAIL|ADD_FAILURE|panic)$/;

/** A call with a title and a function, which the framework runs as a test or a suite. */
export function declaresTest(call: Code): boolean {
  const { language } = call.file;
  const inJavaScript =
    /^(test|it|describe|suite|context|specify|t\.test)(\.(only|concurrent|sequential))*($|\.each\b)/;
  return language === "go"
    ? call.name === "Run"
    : language === "node" && inJavaScript.test(calleeText(call));
}

/** Whether reaching this code fails the test. */
export function isFailure({ kind, name = "", parts }: Code): boolean {
  if (kind === "call") return fails.test(name);
  if (kind === "operator") return name === "<<" && isFailure(parts[0] as Code);
  if (kind !== "block") return kind === "throw";
  const at = parts.findIndex(isFailure);
  const mayLeave = (part: Code) => allWithin(part).some((inner) => inner.kind === "leave");
  return at !== -1 && !parts.slice(0, at).some(mayLeave);
}

/** `messages` are the parts of the statement that only describe a failure. */
export function assertionsIn(statement: Code): { assertions: Assertion[]; messages: Code[] } {
  const [found, messages] = sidesIn(statement);
  return { assertions: found.map((sides) => ({ statement, sides })), messages };
}

function sidesIn(code: Code): [sides: Code[][], messages: Code[]] {
  const [condition, branch] = code.parts as [Code, Code];
  if (code.kind === "if" && isFailure(branch)) return [demandedBy(condition, false), [branch]];
  if (code.kind !== "call") return [[], []];
  const { name = "" } = code;
  const chain = sidesInChain(code);
  if (chain) return [chain, []];
  const { values, messages } = splitArguments(code);
  const [first, second] = values;
  if (first && (wantsTrue.test(name) || wantsFalse.test(name)))
    return [demandedBy(first, wantsTrue.test(name)), messages];
  if (!first || !second || values.length > 2) return [[], []];
  if (equalPair.test(name) || /^(assert|require)\.Equal$/.test(calleeText(code)))
    return [[values], messages];
  const wanted = takesMatcher.test(name) && wantedBy(second);
  return [wanted ? [[first, wanted]] : [], []];
}

/**
 * Separates the compared values from the message. JUnit 4 takes its message first, and every other
 * framework takes it last. In Java, a third argument that is not text is a tolerance, so no values are
 * returned for such a call.
 */
function splitArguments(call: Code): { values: Code[]; messages: Code[] } {
  const args = argumentsOf(call).slice(call.file.language === "go" ? 1 : 0);
  const name = call.name ?? "";
  const count = wantsTrue.test(name) || wantsFalse.test(name) ? 1 : 2;
  if (args.slice(0, count).some(({ kind }) => kind === "pair")) return { values: [], messages: [] };
  if (call.file.language !== "java" || args.length <= count || name === "assert")
    return { values: args.slice(0, count), messages: args.slice(count) };
  const message = call.file.text.includes("org.junit.jupiter") ? args.at(-1) : args[0];
  const isText = message && (message.kind === "function" || textOf(message).includes('"'));
  return isText
    ? { values: args.filter((arg) => arg !== message), messages: [message] }
    : { values: [], messages: [] };
}

function wantedBy(matcher: Code): Code | undefined {
  const { kind, name = "" } = matcher;
  const args = kind === "call" ? argumentsOf(matcher) : [];
  if (matchesAll.test(name) && args.length > 0) return listLike(matcher, args);
  const [only] = args;
  if (!matchesOne.test(name) || !only || args.length > 1) return undefined;
  return wantedBy(only) ?? only;
}

/** Returns undefined if the call is not part of such a chain. */
function sidesInChain(call: Code): Code[][] | undefined {
  const links: Code[] = [];
  for (let link = receiverOf(call); link; link = link.parts[0]) links.push(link);
  const start = links.find(({ kind, name = "" }) => kind === "call" && chainStart.test(name));
  const subject = start?.parts[1];
  if (!start || !subject) return undefined;
  const between = links.slice(0, links.indexOf(start)).map(({ name = "" }) => name);
  const isAwaited = /^(same|leave|function)$/.test(call.parent?.kind ?? "");
  const isUnawaited = between.some((name) => /^(resolves|rejects)$/.test(name)) && !isAwaited;
  if (isUnawaited || between.some((name) => chainLoosens.test(name))) return [];
  const { name = "" } = call;
  const args = argumentsOf(call);
  const [only] = args.length === 1 ? args : [];
  if (only && chainEqual.test(name) && between.length === 0) return [[subject, only]];
  // Only a part of the subject is compared, so the subject itself is never the expected value.
  const part: Code = { ...subject, kind: "other", parts: [] };
  if (chainAll.test(name)) return [[part, listLike(call, args)]];
  if (chainTruth.test(name) && between.length === 0) return demandedBy(subject, /Tru/.test(name));
  const isWholeError = /^toThrow(Error)?$/.test(name) && only && textOf(only).startsWith("new ");
  const isExact = chainEqual.test(name) || chainProperty.test(name) || isWholeError;
  return only && isExact ? [[part, only]] : [];
}

/** Lists everything that must hold for the condition to have the `wanted` value. */
function demandedBy(condition: Code, wanted: boolean): Code[][] {
  const code = bare(condition);
  const { kind, parts, name = "" } = code;
  if (kind === "not") return demandedBy(parts[0] as Code, !wanted);
  if (kind === (wanted ? "and" : "or")) return parts.flatMap((part) => demandedBy(part, wanted));
  if (kind === "equal" || kind === "unequal") {
    const asksForNothing = parts.some((part) => part.kind === "literal" && part.name === "nil");
    if (asksForNothing) return [[code]];
    return wanted === (kind === "equal") ? [parts] : [];
  }
  if (kind === "call" && wanted) {
    const args = argumentsOf(code);
    const sides = givesEquality.test(calleeText(code))
      ? args
      : name === "equals" && [receiverOf(code) ?? code, ...args];
    if (sides && sides.length === 2) return [sides, [code]];
  }
  const isPlain = kind === "call" || kind === "name" || kind === "member";
  return isPlain && !hasTolerance.test(name) ? [[code]] : [];
}
