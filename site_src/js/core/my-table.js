// The reader's own table, and what it makes of one bet's. site/my_table.py gives the terms.

import { verdict, winnings, wins } from "./money.js";

/** @import {Settings, Study} from "./money.js" */

/** @typedef {"stake" | "main" | "dealt" | "pace" | "bankroll"} Name */
/** @typedef {Partial<Record<Name, string>>} Typed */
/**
 * @typedef {object} Terms
 * @property {Settings} own
 * @property {number} size of the shoe
 * @property {number} lastCut
 * @property {number | null} mostStake
 * @property {Name[]} follows
 * @property {number[]} [cuts] of a blackjack plan, which is measured at these alone
 * @property {number[]} [units] of a plan, whose stake is its unit and follows the reader's main bet
 */

/** @type {Record<Name, [least: number, most: number]>} the share dealt is in percent */
export const LIMITS = { stake: [1, 1e9], main: [0, 1e9], dealt: [0.01, 100], pace: [1, 1e4], bankroll: [1, 1e9] };
export const NAMES = /** @type {Name[]} */ (Object.keys(LIMITS));

/**
 * @param {Typed} typed
 * @param {Name} name
 * @returns {number | undefined} nothing for a blank, or for what cannot be read
 */
export function numberIn(typed, name) {
  const [text, [least, most]] = [String(typed[name] ?? "").trim(), LIMITS[name]];
  return text && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}

/**
 * With digits enough to give the same cut again.
 * @param {number} cut
 * @param {number} size
 */
export function dealtAt(cut, size) {
  const shares = [0, 1, 2].map((places) => Number((100 * (1 - cut / size)).toFixed(places)));
  return shares.find((dealt) => cutAt(dealt, size) === cut) ?? shares[2];
}

/** @type {(dealt: number, size: number) => number} rounded as a bet file's `dealt` is */
const cutAt = (dealt, size) => size - Math.round((size * dealt) / 100);

/**
 * @param {Terms} terms
 * @param {Typed} typed
 * @returns {Settings}
 */
export function settingsAt({ own, size, lastCut, mostStake, follows, cuts, units }, typed) {
  const [stake, main, dealt, pace, bankroll] = NAMES.map((name) => (follows.includes(name) ? numberIn(typed, name) : undefined));
  const cut = dealt === undefined ? own.cut : Math.min(lastCut, cutAt(dealt, size));
  return {
    cut: cuts?.reduce((best, each) => (Math.abs(each - cut) < Math.abs(best - cut) ? each : best)) ?? cut,
    stake: Math.min((units ? main : stake) || own.stake, mostStake ?? Infinity),
    main: units ? 0 : (main ?? own.main),
    pace: pace ?? own.pace,
    bankroll: bankroll ?? own.bankroll,
  };
}

/**
 * A verdict in a few figures. The tests hold this to verdict/standing.py.
 * @param {Study} study
 * @param {Settings} settings
 */
export function standing(study, settings) {
  const [label, ours, oracle] = [verdict(study, settings), winnings(study, study.player, settings), winnings(study, "oracle", settings)];
  const countWins = wins(study.rules, winnings(study, "count", settings));
  const n0 = countWins ? ours.n0 : null;
  return {
    label,
    countWins,
    ours,
    oracle,
    ceiling: { value: 100 * oracle.gross.value, error: 100 * oracle.gross.error },
    capture: countWins && oracle.gross.value > 0 ? ours.gross.value / oracle.gross.value : null,
    score: n0 && { value: 1e6 / n0.value, error: (1e6 * n0.error) / n0.value ** 2 },
  };
}
