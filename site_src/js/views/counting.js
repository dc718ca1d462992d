// What the oracle and the drill share: the bet and the counts in use, and the oracle's file.

import { fetchData } from "../data.js";
import { menu } from "./dom.js";
import { once } from "./sources.js";
import { followTheAnswer, thisVerdict } from "./table-in-use.js";

/** @import {CountCard} from "../core/counts.js" */
/** @import {Oracle} from "../core/oracle.js" */

/**
 * @typedef {object} Counting
 * @property {number[]} shoe
 * @property {boolean} suited
 * @property {number | null} cardsOpen about how many are dealt before the table stops taking the bet
 * @property {string[]} shown the cards that are on the table when the bet is made, in words
 * @property {number[][]} pays net, for each outcome of each bet
 * @property {string} oracleLink
 * @property {{name: string, bet: number, card: CountCard | null, later: object[], anchor: string}[]} choices `later` has what each later trigger changes in the card, and the anchor is on the page of count cards
 */
/** @typedef {Counting & {cut: number, stake: number, url: string}} AtMyTable its cards have the trigger in use */

export const LOADING = "Loading the oracle…";
export const NOT_LOADED = "The oracle could not be loaded. Check your connection, and try again.";

/**
 * Keeps a tool's menu of counts, and tells it whenever the bet, the trigger or the table changes.
 * @param {HTMLElement} tool
 * @param {(data: AtMyTable) => void} use
 */
export async function followCounting(tool, use, needsACard = false) {
  const choice = menu(tool, "choice");
  let last = "";
  followTheAnswer(({ source: { counting, url }, answer, table: { cut, stake } }) => {
    const choices = counting.choices.map((each) => ({
      ...each,
      card: each.card && { ...each.card, ...each.later[answer.trigger - 1] },
    }));
    const [data, chosen] = [{ ...counting, choices, cut, stake, url }, choice.selectedOptions[0]?.text];
    if (last === (last = JSON.stringify(data))) return;
    choice.replaceChildren(
      ...choices.flatMap(({ name, card }, place) =>
        card || !needsACard ? [new Option(name, String(place), false, name === chosen)] : [],
      ),
    );
    use(data);
  });
  await thisVerdict().catch(() => tool.replaceChildren(NOT_LOADED));
}

/**
 * Null when it fails, and the next call tries again.
 * @param {Counting} data
 */
export const loadOracles = ({ oracleLink, pays }) =>
  once(oracleLink, fetchData).then(
    (/** @type {Oracle[]} */ oracles) => oracles.map((oracle, bet) => ({ ...oracle, pays: pays[bet] })),
    () => null,
  );
