// Lines or blocks up to the end of the file, or up to its last line or two.
import { type Cursor, inTurn, oneLine, type Plan } from "./part.ts";
import { repeat } from "./repeat.ts";

const toEnd =
  (body: Plan, leaves: number): Plan =>
  (position) => {
    const hasMore = ({ lines, at }: Cursor) => at < lines.length - leaves;
    const last = Array.from({ length: leaves }, (_, n) =>
      oneLine({ ...position, id: `${position.id}+${n}` }),
    );
    return inTurn([repeat(body, { hasMore, leaves })(position), ...last]);
  };

export const toEndPlans = (_: Cursor[], bodies: Plan[]): Plan[] =>
  [0, 1, 2].flatMap((leaves) => bodies.map((body) => toEnd(body, leaves)));
