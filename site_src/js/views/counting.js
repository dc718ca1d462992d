// What the oracle and the drill share: their data, and the oracle's file.

import { fetchData } from "../data.js";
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
 * @property {number[][]} pays net, for each outcome of each bet
 * @property {string} oracleLink
 * @property {{name: string, bet: number, card: CountCard | null, anchor: string}[]} choices the anchor is on the page of cards
 */

export const LOADING = "Loading the oracle…";
export const NOT_LOADED = "The oracle could not be loaded. Check your connection, and try again.";

/** @returns {Counting} */
export const countingData = () => pageData("counting-data");

/** @type {Promise<Oracle[] | null> | undefined} */
let loading;

/**
 * Null when it fails, and the next call tries again.
 * @param {Counting} data
 */
export function loadOracles({ oracleLink, pays }) {
  loading ??= fetchData(oracleLink)
    .then((/** @type {Oracle[]} */ oracles) => oracles.map((oracle, bet) => ({ ...oracle, pays: pays[bet] })))
    .catch(() => {
      loading = undefined;
      return null;
    });
  return loading;
}
