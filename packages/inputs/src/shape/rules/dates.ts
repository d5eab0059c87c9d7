// Three numbers in a row that are a real date in every case.
import { type Field, fieldsIn } from "../form.ts";
import type { Reading } from "../read.ts";
import type { Rule, RuleFinder } from "./rule.ts";

/** The places of the year, the month and the day. */
const orders = [
  [0, 1, 2],
  [2, 1, 0],
  [2, 0, 1],
] as const;

export const dates: RuleFinder = ({ form, readings }) => {
  const numbers = fieldsIn(form).filter(({ range }) => range?.step === 1);
  return numbers
    .slice(2)
    .flatMap((_, start) =>
      orders
        .map((order) => ruleOf(order.map((place) => numbers[start + place] as Field)))
        .filter(({ holds }) => readings.every(holds)),
    );
};

function ruleOf(fields: Field[]): Rule {
  const column = ({ values }: Reading, field?: Field) =>
    values.flatMap(({ form, text }) => (form === field ? Number(text) : []));
  return {
    describe: (name) => `${fields.map(name).join(", ")} are the year, month and day of a date`,
    holds(reading) {
      const [years = [], months = [], days = []] = fields.map((field) => column(reading, field));
      const isReal = (year: number, at: number) => {
        const date = new Date(Date.UTC(year, (months[at] ?? 0) - 1, days[at] ?? 0));
        return (
          year >= 1000 && date.getUTCMonth() + 1 === months[at] && date.getUTCDate() === days[at]
        );
      };
      return years.length === days.length && years.length === months.length && years.every(isReal);
    },
  };
}
