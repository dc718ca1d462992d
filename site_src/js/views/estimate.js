// Shows an estimated verdict, and its card.

import { sizeOf } from "../core/cards.js";
import { asCountTable, situationRows, stepsOf, stripOf, titleOf } from "../core/estimate/card.js";
import { counted, dollars, estimate, NO_FIGURE, percent, plain } from "../core/format.js";
import { closeTo, winnings } from "../core/money.js";
import { standing } from "../core/my-table.js";
import { reason, shareDealt } from "../core/verdict-words.js";
import { element, find, show, showLabel, tableRow } from "./dom.js";

/** @import {Card, Estimated} from "../core/estimate/estimate.js" */

/**
 * @param {Card} card
 * @param {number[]} shoe
 * @param {string} terms
 */
function cardOf(card, shoe, terms) {
  const [rows, strip] = [situationRows(card), stripOf(card.statistic, shoe)];
  const headings = ["Cards shown", ...(card.steadiest ? ["Most money", "Least risk"] : ["Bet"])];
  const head = element("tr", "", ...headings.map((heading) => Object.assign(element("th", "", heading), { scope: "col" })));
  return [
    element("p", "card-title", `${titleOf(card.statistic)} `, element("small", "", "an estimate")),
    ...(strip.length ? [element("dl", "strip by-tag", ...strip.map(([cards, figure]) => element("div", "", element("dt", "", cards), element("dd", "", figure))))] : []),
    element("ol", "", ...stepsOf(card, rows.length > 0, sizeOf(shoe)).map((step) => element("li", "", step))),
    ...(rows.length ? [element("table", "situations", element("thead", "", head), element("tbody", "", ...rows.map(([names, ...triggers]) => tableRow(names, ...triggers))))] : []),
    element("p", "terms", terms),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {Estimated} estimated
 * @param {import("../core/money.js").Study} built the page's own, to set beside it
 * @param {{table: import("../core/estimate/depths.js").Table, settings: import("../core/money.js").Settings, decks: number, paysInWords: string}} question
 */
export function showEstimate(place, { study, card }, built, { table: { shoe, cut }, settings: given, decks, paysInWords }) {
  const [settings, size] = [{ ...given, cut: 0 }, sizeOf(shoe)];
  const { label, countWins, oracle, ceiling } = standing(study, settings);
  const [player, count] = [countWins ? /** @type {const} */ ("count") : /** @type {const} */ ("oracle"), winnings(study, "count", settings)];
  const dealing = `${decks ? counted(decks, "deck") : counted(size, "card")}, ${shareDealt(cut, size)} dealt (${counted(cut, "card")} behind the cut)`;
  showLabel(find(place, ".verdict > :first-child"), label);
  const other = closeTo(study, settings);
  show(place, {
    close: other ? `, and a close call: it could be ${other}` : "",
    reason: reason(study, settings, card?.statistic.kind === "always" ? "betting with no count" : undefined),
    assumes: `${dealing}, and ${plain(settings.pace)} rounds an hour`,
    ceiling: estimate(ceiling),
    capture: countWins ? percent(count.gross.value / oracle.gross.value, 0) : NO_FIGURE,
    whose: countWins ? "An hour, for the most money" : "A computer’s net an hour",
    hourly: dollars((countWins ? count : oracle).perHour),
    usual: countWins && !winnings(built, "count", given).gross.value ? "no count wins" : dollars(winnings(built, player, given).perHour),
    left: card && countWins && !asCountTable(card, shoe).length ? " A bet file cannot hold this card, so the analysis fits its own." : "",
  });
  find(place, ".sheet").hidden = !(card && countWins);
  find(place, ".count-card").replaceChildren(...(card ? cardOf(card, shoe, `${document.querySelector("h1")?.firstChild?.textContent?.trim()}: ${dealing}. ${paysInWords}.`) : []));
}
