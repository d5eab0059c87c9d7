// Finds the layout that describes one file of all the cases in the fewest bits.
import { type Form, formsIn, listsIn, sequence } from "../form.ts";
import type { Position } from "../samples.ts";
import { bodiesFor } from "./blocks.ts";
import { countedPlans } from "./counted.ts";
import { menusFor } from "./menu.ts";
import { block, type Cursor, oneLine, type Plan } from "./part.ts";
import { sentinelPlans } from "./sentinel.ts";
import { toEndPlans } from "./to-end.ts";

/** The ways in which a list of lines may end. */
const endings = [countedPlans, sentinelPlans, toEndPlans];

const maxParts = 14;
const maxLists = 3;
const maxGuesses = 4000;
/** The search looks at the smallest cases first, up to about this many characters. */
const searchSize = 3000;

/** `texts` are the file in each case. Undefined if no layout fits them all. */
export function learnLayout(texts: string[], position: Position): Form | undefined {
  const bySize = texts.toSorted((a, b) => a.length - b.length);
  const stride = Math.max(1, Math.floor(bySize.length / 16));
  let size = 0;
  const studied = bySize.filter((text, index) => {
    if (index % stride !== 0) return false;
    size += text.length;
    return index < 3 * stride || size <= searchSize;
  });
  // A case that the best layout cannot read is studied too, in the next round.
  for (let round = 0; round < 4; round++) {
    const plans = search(studied, position);
    if (plans === undefined) return undefined;
    const part = block(plans)(position);
    const misfit = cursorsOf(bySize).find((cursor) => !part.take(cursor) || !isAtEnd(cursor));
    const form = misfit ? undefined : part.learn();
    if (form && refersOnlyTo(form, [])) return form;
    const next = bySize[misfit?.source ?? -1] ?? bySize.find((text) => !studied.includes(text));
    if (next === undefined) return undefined;
    studied.push(next);
  }
  return undefined;
}

const cursorsOf = (texts: string[]): Cursor[] =>
  texts.map((text, source) => ({
    lines: text.split("\n").slice(0, -1),
    at: 0,
    source,
    sizes: new Map(),
  }));

const isAtEnd = ({ lines, at }: Cursor) => at === lines.length;

const idsIn = (form: Form) => formsIn(form).flatMap((part) => ("id" in part ? part.id : []));

/** Returns false if a list's size was tied to a number that turned out to be part of a text or a list. */
function refersOnlyTo(form: Form, known: string[]): boolean {
  const ids = [...known, ...idsIn(form)];
  return listsIn(form).every(({ size }) => size.tiedTo === undefined || ids.includes(size.tiedTo));
}

function search(texts: string[], position: Position): Plan[] | undefined {
  let best = { bits: Number.POSITIVE_INFINITY, plans: undefined as Plan[] | undefined };
  let guesses = 0;
  // Each guess reads all the texts, so fewer guesses are allowed for longer texts.
  const mostGuesses = maxGuesses * Math.min(1, 1000 / texts.join("").length);

  function extend(cursors: Cursor[], plans: Plan[], forms: Form[], lists: number): void {
    const { bits } = sequence(forms);
    if (bits >= best.bits) return;
    if (cursors.every(isAtEnd)) {
      best = { bits, plans };
      return;
    }
    if (plans.length === maxParts) return;
    const known = forms.flatMap(idsIn);
    const mayGuess = () => lists < maxLists && guesses <= mostGuesses;
    const steps = [oneLine, ...(mayGuess() ? listPlans(cursors) : [])].flatMap((plan) => {
      guesses++;
      if (!mayGuess() && plan !== oneLine) return [];
      const part = plan({ ...position, id: `${position.id}/${plans.length}` });
      const next = cursors.map((cursor) => ({ ...cursor }));
      const form = next.every(part.take) ? part.learn() : undefined;
      if (form === undefined || !refersOnlyTo(form, known)) return [];
      const ids = [...known, ...idsIn(form)];
      for (const cursor of next)
        cursor.sizes = new Map([...cursor.sizes].filter(([id]) => ids.includes(id)));
      return { plan, next, form, isLast: next.every(isAtEnd) };
    });
    // Finding a complete layout early lets the search drop every more costly one.
    for (const { plan, next, form } of steps.sort((a, b) => Number(b.isLast) - Number(a.isLast))) {
      extend(next, [...plans, plan], [...forms, form], lists + Number(plan !== oneLine));
    }
  }
  extend(cursorsOf(texts), [], [], 0);
  return best.plans;
}

function listPlans(cursors: Cursor[]): Plan[] {
  const bodies = [...bodiesFor(cursors), ...menusFor(cursors)];
  return endings.flatMap((plansFor) => plansFor(cursors, bodies));
}
