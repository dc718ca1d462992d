// Puts an answer in a part of a page. The template marks the places, and fills them for the usual table.

import { rampInDollars } from "../core/answer-words.js";
import { element, findAll, showLabel, withErrorsApart } from "./dom.js";
import { mine } from "./my-table.js";
import { foundAt, resultsAt } from "./sources.js";

/** @import {Found} from "./sources.js" */

/** @param {Found} found */
function isUsual({ table, results: { own, plans } }) {
  const plan = table.plan === null ? null : plans[table.plan];
  const usual = { ...own, stake: plan?.unit ?? own.stake, bets: plan?.bets ?? [] };
  return /** @type {const} */ (["cut", "stake", "main", "pace", "bets"]).every(
    (name) => String(table[name]) === String(usual[name]),
  );
}

/**
 * Parts within it that have results of their own are left alone.
 * @param {HTMLElement} root
 * @param {Found} found
 */
export function showAnswer(root, found, isEdited = false) {
  const { results, table, answer, said } = found;
  /** @param {string} name */
  const marked = (name) =>
    findAll(root, `[data-${name}]`)
      .filter((each) => each.closest("[data-results]") === root.closest("[data-results]"))
      .map((each) => ({ each, value: each.getAttribute(`data-${name}`) ?? "" }));
  const usual = isUsual(found) && !isEdited;
  /** @type {Record<string, unknown>} */
  const facts = {
    usual,
    wins: answer.wins,
    person: answer.whose !== "computer",
    card: answer.wins || answer.whose === "adds",
    "other-cards": usual || answer.wins,
    "own-cut": table.cut === results.own.cut,
    edited: isEdited,
    trigger: said.trigger,
    "two-triggers": answer.steadiest,
    bankroll: answer.ruin !== undefined,
  };
  for (const { each, value } of marked("if"))
    each.hidden = !value.split(" ").every((fact) => Boolean(facts[fact.replace("!", "")]) !== fact.startsWith("!"));
  for (const { each, value } of marked("of-trigger")) each.hidden = Number(value) !== answer.steadiest;
  for (const { each, value } of marked("of-plan")) each.hidden = Number(value) !== table.plan;
  for (const { each, value } of marked("show")) {
    if (value === "verdict") showLabel(each, answer.label);
    else if (value in said && each.textContent !== said[value]) each.replaceChildren(...withErrorsApart(said[value]));
  }
  for (const { each } of marked("ramp")) {
    each.replaceChildren(
      ...rampInDollars(results, table).map(([counts, bet]) =>
        element("div", "", element("dt", "", counts), element("dd", "", bet)),
      ),
    );
  }
}

/**
 * For a part that names its own results, such as a cell of the grid.
 * @param {HTMLElement} part
 * @returns {Promise<Found>}
 */
export async function showAtMyTable(part) {
  const results = await resultsAt(part.dataset.results ?? "");
  const found = foundAt(results, mine.typedFor(results));
  showAnswer(part, found);
  return found;
}

/**
 * Keeps such parts at the reader's table. Nothing is loaded until the reader has one.
 * @param {() => HTMLElement[]} parts
 * @param {(found: Found[] | null) => void} then null if they could not all be loaded
 * @returns {() => Promise<void>} for when there are new parts
 */
export function keepAtMyTable(parts, then = () => {}) {
  let hasMoved = false;
  async function update() {
    hasMoved ||= mine.isSet;
    if (!hasMoved) return;
    const all = parts();
    // All or none, so that no two of them are for different tables.
    const isLoaded = await Promise.all(all.map((part) => resultsAt(part.dataset.results ?? ""))).catch(() => null);
    then(isLoaded && (await Promise.all(all.map(showAtMyTable))));
  }
  mine.follow(update);
  update();
  return update;
}
