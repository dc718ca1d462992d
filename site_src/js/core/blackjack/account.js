// What the browser keeps of a reader between visits: chips, scores, and the hands that they get wrong.

/** @import {Choice} from "./round.js" */
/** @import {Action} from "./rules.js" */

/**
 * A hand as it was last got wrong: the play that was missed, the plays that were not open, and whose count it was.
 * Each miss asks for that play twice.
 * @typedef {{owed: number, values: number[], suits?: number[], drawnBy?: Action[], isFree?: boolean, up: number, hole?: number | null, missed: Choice, barred: Action[], plan: string, count: number}} Weakness
 */

const NEW_CHIPS = 1000;
const OF_FORMAT_1 = { chips: NEW_CHIPS, rounds: 0, decisions: 0, matches: 0, cost: 0 };
const ADDED_IN_FORMAT_2 = { bets: 0, rightBets: 0, counts: 0, rightCounts: 0 };
const MOST_OWED = 6;

/** @typedef {typeof OF_FORMAT_1 & typeof ADDED_IN_FORMAT_2 & {format: 2, weak: Record<string, Weakness>}} Account its chips are those off the felt */

/** @param {any} each */
function isWeakness(each) {
  const cards = [...(Array.isArray(each?.values) ? each.values : []), each?.up];
  return (
    cards.length > 2 &&
    cards.every((value) => Number.isInteger(value) && value >= 1 && value <= 10) &&
    each.owed > 0 &&
    Number.isFinite(each.count) &&
    Array.isArray(each.barred)
  );
}

/**
 * @param {any} stored in format 1 or 2
 * @returns {Account}
 */
export function accountFrom(stored) {
  /** @type {<Figures extends Record<string, number>>(usual: Figures) => Figures} */
  const read = (usual) => {
    const isWhole = Object.keys(usual).every((key) => Number.isFinite(stored?.[key]) && stored[key] >= 0);
    return { ...usual, ...(isWhole && Object.fromEntries(Object.keys(usual).map((key) => [key, stored[key]]))) };
  };
  const weak = Object.fromEntries(Object.entries(stored?.weak ?? {}).filter(([, each]) => isWeakness(each)));
  return { format: 2, ...read(OF_FORMAT_1), ...read(ADDED_IN_FORMAT_2), weak };
}

/** @param {Account} account */
export const withNewChips = (account) => ({ ...account, chips: NEW_CHIPS });

/** @param {Account} account */
export const withNewRecord = ({ chips }) => ({ ...accountFrom(null), chips });

/**
 * @param {Account} account
 * @param {string} cell such as "Hard 16 v T"
 * @param {Omit<Weakness, "owed">} miss
 */
export function noteMiss({ weak }, cell, miss) {
  weak[cell] = { ...miss, owed: Math.min(MOST_OWED, (weak[cell]?.owed ?? 0) + 2) };
}

/**
 * Another play may be right for the same cell, with more cards or at another table, and shows nothing.
 * @param {Account} account
 * @param {string} cell
 * @param {Choice} choice
 */
export function noteRightPlay({ weak }, cell, choice) {
  if (weak[cell]?.missed === choice && --weak[cell].owed <= 0) delete weak[cell];
}

/**
 * @param {Account} account
 * @returns {string[]} cells, the weakest first
 */
export const weakest = ({ weak }) => Object.keys(weak).sort((a, b) => weak[b].owed - weak[a].owed);
