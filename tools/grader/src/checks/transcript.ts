import { cut, decodeOutput } from "@goldleaf/base";
import type { Dialogue, Turn } from "@goldleaf/sandbox";

const [firstTurns, lastTurns] = [6, 14];
const maxTurnBytes = 400;
const maxToldBytes = 65_536;
/** With fewer turns than this, the time spent passing messages on cannot explain a time-out. */
const manyTurns = 500;

/** Records a dialogue of any length in little memory. */
export class Transcript {
  readonly #turns: { by: Turn["by"]; bytes: Buffer }[] = [];
  #count = 0;
  #lastTurnAt = 0;
  #told: Buffer[] | undefined = [];
  #toldBytes = 0;

  add(by: "program" | "judge", bytes: Buffer): void {
    if (bytes.length === 0) return;
    if (by === "judge") {
      this.#toldBytes += bytes.length;
      if (this.#toldBytes > maxToldBytes) this.#told = undefined;
      this.#told?.push(bytes);
    }
    const last = this.#turns.at(-1);
    const joined = (before: Buffer[]) =>
      Buffer.concat([...before, bytes]).subarray(0, maxTurnBytes + 1);
    if (last?.by === by) {
      last.bytes = joined([last.bytes]);
      return;
    }
    this.#count++;
    this.#lastTurnAt = performance.now();
    if (this.#turns.push({ by, bytes: joined([]) }) > firstTurns + lastTurns)
      this.#turns.splice(firstTurns, 1);
  }

  wasActiveWithin(seconds: number): boolean {
    return this.#count >= manyTurns && performance.now() - this.#lastTurnAt < 1000 * seconds;
  }

  finish(): Pick<Dialogue, "turns" | "told"> {
    const turns = this.#turns.map(
      ({ by, bytes }): Turn => ({ by, text: cut(decodeOutput(bytes), maxTurnBytes) }),
    );
    if (this.#count > turns.length) turns.splice(firstTurns, 0, { by: "gap", text: "" });
    return { turns, told: this.#told && Buffer.concat(this.#told) };
  }
}
