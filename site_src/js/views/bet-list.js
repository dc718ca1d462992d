// Sorts, filters and searches the index.

import { counted } from "../core/format.js";
import { keepInAddress } from "./address.js";
import { element, field, find, findAll, menu, show } from "./dom.js";

/**
 * Without accents, capitals or apostrophes. Odds, a number of decks and a verdict are each one word.
 * @param {string} text
 */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{Mark}'’]/gu, "")
    .toLowerCase()
    .replace(/(?<=\d)[ -]?(?:to|:|\/)[ -]?(?=\d)/g, ":")
    .replace(/(\d+)[ -]?decks?/g, "#$1-deck")
    .replace("computer only", "computer-only");

/** @param {HTMLElement} tool */
export function betList(tool) {
  const table = find(document, "table.ranked", HTMLTableElement);
  const rows = [...table.tBodies[0].rows];
  const [search, game, verdict] = [field(tool, "search"), menu(tool, "game"), menu(tool, "verdict")];
  const order = Object.assign(element("input"), { name: "sort" }); // a heading, after a minus to descend
  const remember = keepInAddress([search, game, verdict, order]);

  function filter() {
    const words = folded(search.value).split(/[\s/]+/);
    for (const row of rows) {
      const isWanted = [game, verdict].every(({ name, value }) => !value || row.dataset[name]?.split(", ").includes(value));
      // A verdict matches from its start, so that "beatable" does not find "unbeatable".
      const [text, verdicts] = [folded(row.dataset.words ?? ""), ` ${row.dataset.verdict}`];
      row.hidden = !isWanted || !words.every((word) => text.includes(word) || verdicts.includes(` ${word}`));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    show(tool, { shown: shown ? `${shown} of ${counted(rows.length, "bet")}` : "No bet matches" });
  }

  const headings = findAll(table, "thead th");
  const names = headings.map((heading) => folded(heading.textContent ?? "").replaceAll(" ", "-"));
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
    order.value = column === 0 && ascending ? "" : `${ascending ? "" : "-"}${names[column]}`;
  }

  headings.forEach((heading, column) => {
    const control = Object.assign(element("button", "sort", heading.textContent ?? ""), { type: "button" });
    control.addEventListener("click", () => {
      sort(column, heading.ariaSort ? heading.ariaSort !== "ascending" : "lowFirst" in heading.dataset);
      remember();
    });
    heading.replaceChildren(control);
  });
  tool.addEventListener("input", () => {
    filter();
    remember();
  });
  function arrange() {
    const asked = names.indexOf(order.value.replace(/^-/, ""));
    sort(Math.max(0, asked), asked < 0 || !order.value.startsWith("-"));
    filter();
  }
  tool.addEventListener("refigured", arrange);
  arrange();
}
