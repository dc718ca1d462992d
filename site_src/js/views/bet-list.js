// Sorts, filters and searches the index.

import { counted } from "../core/format.js";
import { keepInAddress } from "./address.js";
import { element, field, find, findAll, menu, show } from "./dom.js";

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();

/** @param {HTMLElement} tool */
export function betList(tool) {
  const table = find(document, "table.ranked", HTMLTableElement);
  const rows = [...table.tBodies[0].rows];
  const [search, game, verdict] = [field(tool, "search"), menu(tool, "game"), menu(tool, "verdict")];
  const remember = keepInAddress([search, game, verdict]);

  function filter() {
    const words = folded(search.value).split(/\s+/);
    for (const row of rows) {
      const isWanted = [game, verdict].every(({ name, value }) => !value || row.dataset[name]?.split(" ").includes(value));
      row.hidden = !isWanted || !words.every((word) => folded(row.dataset.words ?? "").includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    show(tool, { shown: shown ? `${shown} of ${counted(rows.length, "bet")}` : "No bet matches" });
  }

  const headings = findAll(table, "thead th");
  /**
   * @param {number} column
   * @param {boolean} ascending
   */
  function sort(column, ascending) {
    /** @param {HTMLTableRowElement} row */
    const key = (row) => row.cells[column].dataset.value ?? "";
    const compare = (/** @type {string} */ one, /** @type {string} */ other) =>
      rows[0].cells[column].tagName === "TH" ? one.localeCompare(other, "en", { numeric: true }) : Number(one) - Number(other);
    // A blank goes last either way.
    const sorted = [...rows].sort((a, b) => Number(!key(a)) - Number(!key(b)) || (ascending ? 1 : -1) * compare(key(a), key(b)));
    table.tBodies[0].append(...sorted);
    headings.forEach((heading, index) => (heading.ariaSort = index !== column ? null : ascending ? "ascending" : "descending"));
  }

  headings.forEach((heading, column) => {
    const control = Object.assign(element("button", "sort", heading.textContent ?? ""), { type: "button" });
    control.addEventListener("click", () => sort(column, heading.ariaSort ? heading.ariaSort !== "ascending" : "lowFirst" in heading.dataset));
    heading.replaceChildren(control);
  });
  tool.addEventListener("input", () => {
    filter();
    remember();
  });
  sort(0, true);
  filter();
}
