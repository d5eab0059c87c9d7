export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const yesOrNo = (isYes: boolean): string => (isYes ? "yes" : "no");

/** A long text loses its middle, so that a message has room for several. */
export function quote(text: string): string {
  return `"${text.length > 90 ? `${text.slice(0, 50)}…${text.slice(-35)}` : text}"`;
}
