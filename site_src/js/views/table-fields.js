// The fields that hold the reader's settings, and their buttons.

import { placed, readable, tableAt } from "../core/my-table.js";
import { button, find, findAll } from "./dom.js";
import { mine } from "./my-table.js";

/** @import {Results} from "../core/results.js" */

/** @param {HTMLElement} tool */
export function myTableButtons(tool) {
  button(tool, "keep").addEventListener("click", () => mine.save());
  button(tool, "restore").addEventListener("click", () => mine.reset());
  mine.follow(() => (find(tool, "[data-from-a-link]").hidden = !mine.isFromALink));
}

/**
 * On a bet's page.
 * @param {HTMLElement} tool
 * @param {Results} results
 */
export function tableFields(tool, results) {
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (findAll(tool, "[data-setting]"));

  function fill() {
    const typed = mine.typedFor(results);
    const [{ cut, stake, main, pace, plan, hours }, known] = [tableAt(results, typed), readable(typed)];
    /** @type {Record<string, unknown>} */
    const inUse = {
      ...known,
      cut,
      stake,
      main,
      pace,
      hours,
      unit: stake,
      plan: (plan ?? 0) + 1,
      trigger: known.trigger ?? "least-risk",
    };
    for (const field of fields) {
      const unread = field.type === "number" && !(field.name in known) && typed[field.name];
      field.value = unread || String(inUse[field.name] ?? "");
    }
  }

  for (const field of fields) {
    field.addEventListener("input", () => {
      const { name } = field;
      // Bets that were made for one plan, spread or count to sit out below do not carry over to another.
      const ofThisPlan = { plan: mine.typedFor(results).plan ?? "1", ramp: "" };
      const outdated = { plan: { spread: "", leave: "", ramp: "" }, spread: ofThisPlan, leave: ofThisPlan }[name];
      mine.save(placed({ ...outdated, [name]: field.validity.valid ? field.value : "" }, results), name !== "plan");
    });
  }
  myTableButtons(tool);
  mine.follow((isTyped) => isTyped || fill());
}
