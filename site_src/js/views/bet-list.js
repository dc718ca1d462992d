// Sorts, filters and searches the index.

import { counted } from "../core/format.js";
import { keepInAddress } from "./address.js";
import { element, field, find, findAll, menu, show } from "./dom.js";

const DECKS_IN_WORDS = ["", "one", "two", "", "four", "", "six", "", "eight"];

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
    .replace(/\b(one|two|four|six|eight)(?=[ -]decks?)/g, (word) => String(DECKS_IN_WORDS.indexOf(word)))
    .replace(/(\d+)[ -]?decks?/g, "#$1-deck")
    .replace("computer only", "computer-only");

/** @param {HTMLElement} tool */
export function betList(tool) {
  const table = find(document, "table.ranked", HTMLTableElement);
  const rows = [...table.tBodies[0].rows];
  const [search, game, verdict] = [field(tool, "search"), menu(tool, "game"), menu(tool, "verdict")];
  const order = Object.assign(element("input"), { name: "sort" }); // a heading, after a minus to descend
  const remember = keepInAddress([search, game, verdict, order]);

  /** @type {Set<string>} */
  const openFamilies = new Set();

  /**
   * The first of a family stands for it, and has a button for the rest.
   * @param {HTMLTableRowElement[]} listed in their order
   */
  function foldFamilies(listed) {
    for (const family of new Set(listed.flatMap((row) => row.dataset.family ?? []))) {
      const [first, ...rest] = listed.filter((row) => row.dataset.family === family);
      if (!rest.length) continue;
      const isOpen = openFamilies.has(family);
      const control = Object.assign(element("button", "family", `${family}: ${rest.length} more`), {
        type: "button",
        ariaExpanded: String(isOpen),
      });
      control.addEventListener("click", () => {
        openFamilies[isOpen ? "delete" : "add"](family);
        arrange();
        find(first, "button.family").focus();
      });
      first.cells[1].append(control);
      for (const row of rest) Object.assign(row, { hidden: !isOpen, className: "relative" });
      if (isOpen) first.after(...rest);
    }
  }

  function filter() {
    const words = folded(search.value).split(/\s+/);
    for (const row of rows) {
      const isWanted = [game, verdict].every(({ name, value }) => !value || row.dataset[name] === value);
      // A verdict matches from its start, so that "beatable" does not find "unbeatable".
      const [text, verdicts] = [folded(row.dataset.words ?? ""), ` ${row.dataset.verdict}`];
      /** @param {string} word */
      const isFound = (word) =>
        text.includes(word) || text.replaceAll(" ", "").includes(word) || verdicts.includes(` ${word}`);
      Object.assign(row, {
        className: "",
        hidden:
          !isWanted ||
          !words.every((word) => isFound(word) || (!/^[\d:/]+$/.test(word) && word.split("/").every(isFound))),
      });
      row.querySelector("button.family")?.remove();
    }
    const shown = [...table.tBodies[0].rows].filter((row) => !row.hidden);
    show(tool, { shown: shown.length ? `${shown.length} of ${counted(rows.length, "bet")}` : "No bet matches" });
    if (!search.value.trim() && !verdict.value) foldFamilies(shown);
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
      rows[0].cells[column].tagName === "TH"
        ? one.localeCompare(other, "en", { numeric: true })
        : Number(one) - Number(other);
    // A blank goes last either way.
    const sorted = [...rows].sort(
      (a, b) => Number(!key(a)) - Number(!key(b)) || (ascending ? 1 : -1) * compare(key(a), key(b)),
    );
    table.tBodies[0].append(...sorted);
    headings.forEach(
      (heading, index) => (heading.ariaSort = index !== column ? null : ascending ? "ascending" : "descending"),
    );
    order.value = column === 0 && ascending ? "" : `${ascending ? "" : "-"}${names[column]}`;
  }

  headings.forEach((heading, column) => {
    const control = Object.assign(element("button", "sort", heading.textContent ?? ""), { type: "button" });
    control.addEventListener("click", () => {
      sort(column, heading.ariaSort ? heading.ariaSort !== "ascending" : "lowFirst" in heading.dataset);
      filter();
      remember();
    });
    heading.replaceChildren(control);
  });
  tool.addEventListener("input", () => {
    arrange();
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
