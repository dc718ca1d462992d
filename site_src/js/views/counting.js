// What the oracle and the drill share: their data, the oracle's file, and a count in words.

import { readCount } from "../core/counts.js";
import { plain } from "../core/format.js";
import { pageData } from "./dom.js";

/** @import {CountCard} from "../core/counts.js" */
/** @import {Oracle} from "../core/oracle.js" */

/**
 * @typedef {object} Counting
 * @property {number[]} shoe
 * @property {boolean} suited
 * @property {number} cardsBehindCut
 * @property {string[]} shown the cards that are on the table when the bet is made, in words
 * @property {number} stake
 * @property {string} oracleLink
 * @property {{name: string, bet: number, card: CountCard | null}[]} choices
 */

export const NOT_LOADED = "The oracle could not be loaded. Check your connection, and try again.";

/** @returns {Counting} */
export const countingData = () => pageData("counting-data");

/** @type {Promise<Oracle[] | null> | undefined} */
let loading;

/**
 * Null when it fails, and the next call tries again.
 * @param {Counting} data
 */
export function loadOracles({ oracleLink }) {
  loading ??= fetch(oracleLink)
    .then((response) => response.json())
    .catch(() => {
      loading = undefined;
      return null;
    });
  return loading;
}

/**
 * @param {CountCard} card
 * @param {number[]} fresh
 * @param {number[]} left without the cards shown
 * @param {string} [situation] left out before any card is shown
 */
export function countInWords(card, fresh, left, situation) {
  const { running, tallies, value, threshold, isListed } = readCount(card, fresh, left, situation);
  const where = card.situations.length && situation ? ` on “${situation}”` : "";
  if (card.statistic === "always") {
    if (!card.situations.length) return "This card takes every offer.";
    return `This card keeps no count${where && `, and ${isListed ? "always" : "never"} bets${where}`}.`;
  }
  const kept = [
    ...(tallies.length ? [`the tallies are ${tallies.join(", ")}`] : []),
    ...(card.tags.some(Boolean) ? [`the running count is ${plain(running, 2, true)}`] : []),
  ].join(" and ");
  const number = (/** @type {number} */ each) => plain(each, 2, !tallies.length);
  const isWorkedOut = card.statistic !== "running" && Number.isFinite(value);
  const result = isWorkedOut ? `, which comes to ${number(value)}${tallies.length ? "" : " a deck"}` : "";
  const rule = { ">=": "at # or more", ">": "above #", "<=": "at # or less", "<": "below #" }[card.comparison];
  const never = isListed ? "never bets at this depth" : where ? `never bets${where}` : "goes by the cards shown";
  const trigger = threshold === null ? never : `bets${where} ${rule.replace("#", number(threshold))}`;
  return `${kept[0].toUpperCase()}${kept.slice(1)}${result}. The card ${trigger}.`;
}
