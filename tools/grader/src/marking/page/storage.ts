/** A browser may have its storage turned off. What would be kept there then lasts as long as the tab. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** `crypto.randomUUID` is missing from some browsers on a page without TLS. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** What a reload of this tab needs. */
export interface Remembered {
  tab: string;
  filter: string;
  hidesNames: boolean;
}

export const remembered: Remembered = {
  tab: newId(),
  filter: "all",
  hidesNames: false,
  ...history.state,
};

export function remember(change: Partial<Remembered>, student = location.hash.slice(1)): void {
  history.replaceState(Object.assign(remembered, change), "", `#${student}`);
}
