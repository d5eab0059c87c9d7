/// <reference lib="dom" />

/** Runs in the browser, from its own source text, so it may use nothing outside itself. */
export function sortAndSearch(): void {
  const table = document.querySelector("#students") as HTMLTableElement;
  const search = document.querySelector("#search") as HTMLInputElement;
  const body = table.tBodies[0] as HTMLTableSectionElement;
  const rows = Array.from(body.rows);
  const headers = Array.from(table.querySelectorAll("thead th"));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  search.addEventListener("input", () => {
    const wanted = plain(search.value.trim());
    for (const row of rows) row.hidden = !plain(row.textContent).includes(wanted);
  });

  for (const [column, header] of headers.entries()) {
    header.addEventListener("click", () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
      const cell = (row: HTMLTableRowElement) => row.cells[column] as HTMLElement;
      const order = (a: HTMLElement, b: HTMLElement) =>
        Number(a.dataset.value) - Number(b.dataset.value) ||
        collator.compare(a.textContent, b.textContent);
      body.append(...rows.sort((a, b) => sign * order(cell(a), cell(b))));
    });
  }
}
