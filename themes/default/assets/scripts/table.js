// Sorts a table by any column, and narrows it to the rows that hold some words.
"use strict";

for (const table of document.querySelectorAll("table.worlds")) {
  const { element, fold } = Atlas;
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(document.documentElement.lang);

  /** A cell sorts by its `data-sort` number if it has one. Empty cells go last either way. */
  const sortBy = (heading) => {
    const ascending = heading.getAttribute("aria-sort") !== "ascending";
    const keyed = [...body.rows].map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: cell.dataset.sort ?? cell.textContent.trim(), numeric: "sort" in cell.dataset };
    });
    const compare = (a, b) => (a.numeric ? a.key - b.key : collator.compare(a.key, b.key));
    keyed.sort((a, b) => (a.key === "") - (b.key === "") || (ascending ? compare(a, b) : compare(b, a)));
    body.append(...keyed.map(({ row }) => row));
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  };

  for (const heading of headings) {
    const button = element("button", { type: "button" }, ...heading.childNodes);
    button.addEventListener("click", () => sortBy(heading));
    heading.append(button);
  }

  const filter = document.querySelector(`input[aria-controls="${table.id}"]`);
  filter?.addEventListener("input", () => {
    const words = fold(filter.value).split(/\s+/);
    for (const row of body.rows) {
      const text = fold([...row.cells].map((cell) => cell.textContent).join(" "));
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
}
