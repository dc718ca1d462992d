// A blackjack card's bets, at the reader's own unit.

import { money } from "../core/format.js";
import { settingsAt } from "../core/my-table.js";
import { findAll, pageData } from "./dom.js";
import { MyTable } from "./my-table.js";

/**
 * @param {ParentNode} place
 * @param {number} unit
 */
export function setUnit(place, unit) {
  for (const ramp of findAll(place, "[data-units]")) {
    const steps = (ramp.dataset.units ?? "").split(" ").map(Number).filter((units, row, all) => units !== all[row - 1]);
    findAll(ramp, "dd").forEach((bet, step) => steps[step] && (bet.textContent = money(steps[step] * unit)));
  }
}

/** On the page of cards. */
export function cardUnits() {
  /** @type {import("../core/my-table.js").Terms} */
  const terms = pageData("first-plan-data");
  const update = () => settingsAt(terms, mine.typed).stake === terms.own.stake || setUnit(document, settingsAt(terms, mine.typed).stake);
  const mine = new MyTable(terms.follows.filter((name) => name === "main"), update);
  update();
}
