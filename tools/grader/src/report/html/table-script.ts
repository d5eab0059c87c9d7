/// <reference lib="dom" />

/** What is kept in the page's history entry, so that Back finds the table as it was left. */
interface TableState {
  query: string;
  column?: number;
  sign: number;
}

/** Runs in the browser, from its own source text, so it may use nothing outside itself. */
export function sortAndSearch(): void {
  const table = document.querySelector("#students") as HTMLTableElement;
  const search = document.querySelector("#search") as HTMLInputElement;
  const matches = document.querySelector("#matches") as HTMLOutputElement;
  const body = table.tBodies[0] as HTMLTableSectionElement;
  const headers = Array.from(table.querySelectorAll("thead th"));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const state: TableState = history.state ?? { query: "", sign: 1 };

  // Unicode does not take these letters apart into a plain one and an accent.
  const spellings: Record<string, string> = {
    ø: "o",
    ł: "l",
    đ: "d",
    ð: "d",
    ħ: "h",
    ı: "i",
    ß: "ss",
    æ: "ae",
    œ: "oe",
    þ: "th",
  };
  const plain = (text: string) =>
    text
      .replace(/['‘’ʻʼ`´]/g, "")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}\p{Cf}]/gu, "")
      .replace(/\P{ASCII}/gu, (letter) => spellings[letter] ?? letter);
  const textOf = (node: Node): string =>
    node.nodeValue ?? Array.from(node.childNodes, textOf).join(" ");
  const rows = Array.from(body.rows, (row) => ({
    row,
    name: plain(textOf(row.cells[0] as Node)),
    starts: ` ${plain(textOf(row)).replace(/[^\p{L}\p{N}]+/gu, " ")}`,
  }));

  function filter() {
    const words = plain(state.query).match(/[\p{L}\p{N}]+/gu) ?? [state.query.trim()];
    // Outside a name only the start of a word counts, or "Ann" would find every remark that says "cannot".
    const found = new Set(
      rows.filter(({ name, starts }) =>
        words.every((word) => name.includes(word) || starts.includes(` ${word}`)),
      ),
    );
    for (const entry of rows) entry.row.hidden = !found.has(entry);
    matches.value = state.query.trim() && `${found.size} of ${rows.length}`;
  }

  function sort() {
    const { column, sign } = state;
    if (column === undefined) return;
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[column]?.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
    const order = (a?: HTMLElement, b?: HTMLElement) =>
      Number(a?.dataset.value) - Number(b?.dataset.value) ||
      collator.compare(a?.textContent ?? "", b?.textContent ?? "");
    const sorted = rows
      .map(({ row }) => row)
      .sort((a, b) => sign * order(a.cells[column], b.cells[column]));
    body.append(...sorted);
  }

  const remember = (change: Partial<TableState>) =>
    history.replaceState(Object.assign(state, change), "");
  search.addEventListener("input", () => {
    remember({ query: search.value });
    filter();
  });
  for (const [column, header] of headers.entries()) {
    header.addEventListener("click", () => {
      remember({ column, sign: state.column === column ? -state.sign : 1 });
      sort();
    });
  }
  search.value = state.query;
  filter();
  sort();
}
