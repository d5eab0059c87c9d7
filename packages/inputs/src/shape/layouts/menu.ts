// A dialogue with a menu: each choice is a line, and is followed by the answers that it asks for.
import { allLearned, either } from "../form.ts";
import { isDialogue } from "../lines/value.ts";
import type { Position } from "../samples.ts";
import { block, type Cursor, exactLine, oneLine, type Plan } from "./part.ts";

/** How many lines follow each choice. */
type Answers = Map<string, number>;

const maxChoices = 12;
const maxAnswers = 4;
const maxSteps = 20_000;

/** The likeliest ways to read the rest of every case as choices and their answers. */
export function menusFor(cursors: Cursor[]): Plan[] {
  const last = cursors[0]?.lines.at(-1);
  const quits = cursors.every(({ lines }) => lines.at(-1) === last);
  const scripts = cursors.map(({ lines, at }) => lines.slice(at, quits ? -1 : undefined));
  const found: Answers[] = [];
  let steps = 0;

  function search(script: number, from: number, answers: Answers): void {
    for (let [index, at] = [script, from]; steps++ < maxSteps; ) {
      const lines = scripts[index];
      if (lines === undefined) return void found.push(answers);
      if (at > lines.length) return;
      const choice = lines[at];
      if (choice === undefined) [index, at] = [index + 1, 0];
      else if (answers.has(choice)) at += 1 + (answers.get(choice) as number);
      else {
        const isPlausible = /^(\d|\D{1,16})$/.test(choice) && !(quits && choice === last);
        if (!isPlausible || answers.size === maxChoices) return;
        for (let count = maxAnswers; count >= 0; count--) {
          search(index, at + 1 + count, new Map(answers).set(choice, count));
        }
        return;
      }
    }
  }
  search(0, 0, new Map());

  const total = (answers: Answers) => [...answers.values()].reduce((sum, count) => sum + count, 0);
  return found
    .filter((answers) => total(answers) > 0)
    .sort((a, b) => a.size + total(a) - (b.size + total(b)))
    .slice(0, 12)
    .map(menu);
}

/**
 * Whether choices such as 1, 2, 3 belong to a menu rather than a list of numbers. They do if the
 * solution tests for them, or if they recur.
 */
function isNumbered(choices: string[], uses: string[], { hints }: Position): boolean {
  const isKnown = (choice: string) =>
    hints.quotes?.(choice) || hints.thresholds.includes(Number(choice));
  const isRun =
    choices.length > 1 && choices.toSorted().every((choice, at) => choice === `${at + 1}`);
  return isRun && (choices.slice(1).every(isKnown) || uses.length >= 3 * choices.length);
}

const menu =
  (answers: Answers): Plan =>
  (position) => {
    const entries = new Map(
      [...answers].map(([choice, count], index) => {
        const plan = block([exactLine(choice), ...Array(count).fill(oneLine)]);
        return [choice, plan({ ...position, id: `${position.id}|${index}` })];
      }),
    );
    const uses: string[] = [];
    return {
      take(cursor) {
        const choice = cursor.lines[cursor.at] ?? "";
        uses.push(choice);
        return entries.get(choice)?.take(cursor) ?? false;
      },
      learn() {
        const options = allLearned([...entries.values()].map((entry) => entry.learn()));
        const isDoubtful = (choice: string) =>
          choice.length > 1 &&
          !position.hints.quotes?.(choice) &&
          uses.indexOf(choice) === uses.lastIndexOf(choice);
        const choices = [...entries.keys()];
        const doubtful = choices.filter(isDoubtful).length;
        if (choices.length > 2 && isDialogue(uses)) return undefined;
        if (!options || doubtful > choices.length / 3 || uses.length < 1.5 * choices.length)
          return undefined;
        const form = either(options, uses.length);
        const credit = isNumbered(choices, uses, position) ? 120 : 0;
        return { ...form, bits: Math.max(0, form.bits + 40 * doubtful - credit) };
      },
    };
  };
