// Saves the table in use under a name, for the page that sets saved tables side by side.

import { readable } from "../core/my-table.js";
import { button, field, find, findAll, pageData, show } from "./dom.js";
import { mine } from "./my-table.js";
import { followTheAnswer } from "./table-in-use.js";

/** @param {HTMLElement} tool */
export function saveButton(tool) {
  const name = field(tool, "name");
  /** @type {import("./table-in-use.js").InUse} */
  let inUse;
  followTheAnswer((latest) => {
    inUse = latest;
    name.placeholder = latest.table.plan === null ? `${latest.source.name}, ${latest.source.shoe}` : latest.source.name;
    show(tool, { saved: "" });
  });

  function save() {
    if (document.querySelector('[aria-invalid="true"], [aria-busy="true"]') || inUse.hasFailed) {
      return show(tool, {
        saved: "The table was not saved, because some of it cannot be read or is still being worked out.",
      });
    }
    const { table, built, edit } = inUse;
    const payFields = edit ? findAll(find(document, "#your-pay-table"), "input", HTMLInputElement) : [];
    // The stake and the pace are always kept, so that the table's link overrides the reader's settings of the day.
    const typed = {
      ...readable({
        ...mine.typedFor(built.results),
        bankroll: "",
        hours: "",
        pace: table.pace,
        ...(table.plan === null ? { stake: table.stake, main: table.main } : { main: table.stake }),
      }),
      ...Object.fromEntries(payFields.map((each) => [each.name, each.value])),
    };
    const [page, before] = [`${pageData("verdict-data").key}/`, mine.savedTables];
    // Only a name that the reader has typed may replace another table.
    const numbered = [...before.keys(), before.length].map((place) =>
      place ? `${name.placeholder} (${place + 1})` : name.placeholder,
    );
    const free = numbered.find((one) => before.every((each) => each.name !== one || each.page !== page));
    show(tool, { saved: mine.keepTable({ name: name.value.trim() || String(free), page, typed, edit }) });
  }

  button(tool, "save").addEventListener("click", save);
  name.addEventListener("keydown", ({ key }) => key === "Enter" && save());
}
