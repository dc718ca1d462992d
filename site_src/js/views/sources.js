// Where an answer comes from: a verdict's page, another verdict of its file, or an estimate.

import { fetchData } from "../data.js";
import { answer } from "../core/answer.js";
import { texts } from "../core/answer-words.js";
import { tableAt } from "../core/my-table.js";
import { unpacked } from "../core/results.js";
import { findAll, pageData } from "./dom.js";

/** @import {Answer} from "../core/answer.js" */
/** @import {Table, Typed} from "../core/my-table.js" */
/** @import {Results} from "../core/results.js" */

/**
 * @typedef {object} Source
 * @property {Document} page
 * @property {string} url of that page
 * @property {string} name of the bet
 * @property {string} shoe in words
 * @property {number} edge the house's
 * @property {Results} results
 * @property {import("./counting.js").Counting} counting
 * @property {(answer: Answer) => HTMLElement[]} cards new copies of the best count's
 * @property {string[]} [countTables] of an estimate alone: its count, for a bet file
 */
/** @typedef {{pays: number[], decks: number, words: string}} Edit the pays are net, and a list of cards has 0 decks */
/** @typedef {{results: Results, table: Table, answer: Answer, said: Record<string, string>}} Found */

/** @type {Map<string, Promise<any>>} */
const loads = new Map();

/**
 * A load that fails is tried again next time.
 * @template Loaded
 * @param {string} url
 * @param {(url: string) => Promise<Loaded>} load
 * @returns {Promise<Loaded>}
 */
export function once(url, load) {
  const loading = loads.get(url) ?? load(url);
  loads.set(url, loading);
  loading.catch(() => loads.delete(url));
  return loading;
}

/** @param {string} link */
export const resultsAt = (link, base = location.href) =>
  once(new URL(link, base).href, async (url) => unpacked(await fetchData(url)));

/** @param {string} url */
export const pageAt = (url) =>
  once(url, async () => {
    const response = await fetch(url, { cache: "no-cache" });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  });

/**
 * @param {Document} page of a verdict
 * @param {string} url
 * @returns {Promise<Source>}
 */
export async function sourceIn(page, url) {
  const [{ resultsLink, ...about }, counting] = [pageData("verdict-data", page), pageData("counting-data", page)];
  return {
    ...about,
    page,
    url,
    results: await resultsAt(resultsLink, url),
    counting: { ...counting, oracleLink: new URL(counting.oracleLink, url).href },
    cards: () => findAll(page, "#card .count-card").map((card) => document.importNode(card, true)),
  };
}

/**
 * Pays and decks that were built have that verdict, so that a table has one answer however it is reached.
 * @param {Source} built
 * @param {Typed} typed
 * @param {Edit} edit
 */
export async function editedSource(built, typed, edit) {
  /** @type {import("../core/estimate/results.js").Terms} */
  const terms = pageData("estimate-data", built.page);
  const same = terms.built.find(
    ({ decks, pays }) => decks === edit.decks && pays.every((pay, line) => Math.abs(pay - edit.pays[line]) < 1e-9),
  );
  // Edits wait on one import, and so keep their order. Several imports of a module may finish in any order.
  if (!same) return (await once("estimator", () => import("./estimate.js"))).estimateFor(built, typed, edit);
  const url = new URL(same.page, built.url).href;
  return same.page === "index.html" ? built : sourceIn(await pageAt(url), url);
}

/**
 * @param {Results} results
 * @param {Typed} typed
 * @param {number} [plan]
 * @returns {Found}
 */
export function foundAt(results, typed, plan) {
  const table = tableAt(results, typed, plan);
  const found = answer(results, table);
  return { results, table, answer: found, said: texts(results, table, found) };
}

/** @type {(one: Found, other: Found) => number} the better comes first */
export const byRank = ({ answer: one, results: { rules } }, { answer: other }) =>
  rules.labels.indexOf(one.label) - rules.labels.indexOf(other.label) || other.merit - one.merit;
