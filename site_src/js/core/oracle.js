// Evaluates what the engine's oracles export.

import { sizeOf, without } from "./cards.js";
import { chancesIn } from "./polynomial.js";
import { caseOf, dealShown, drawn, situationOf } from "./shown.js";

/** @import {Term} from "./polynomial.js" */
/** @import {Shown} from "./shown.js" */

/**
 * A bet that settles on fixed rules. Its file serves any pay table, so the page adds the net pay of each outcome.
 * @typedef {{cardsNeeded: number, safeDepth: number, shortestRound: number, groups: number[][], pays: number[]}} Fixed
 */
/** @typedef {Fixed & {kind: "polynomial", terms: Term[]}} Polynomial */
/**
 * Basic strategy's EV to second order, where the player chooses and so there is no polynomial.
 * @typedef {{kind: "expansion", cardsNeeded: number, classes: number[], fresh: number[], ev: number,
 *   effects: number[], together: number[][]}} Expansion
 */
/** @typedef {Polynomial | Expansion | Shown} Oracle */

export const ROUNDING = 1e-12; // an EV this near zero is a fair bet

/**
 * @param {Oracle} oracle
 * @param {number[]} left with the cards shown still among them
 * @param {number[]} shown
 * @returns {number | null} null for a shoe too short to have a price, and where the bet is not offered
 */
export function evOf(oracle, left, shown = []) {
  if (sizeOf(left) < oracle.cardsNeeded) return null;
  const ev =
    oracle.kind === "shown"
      ? shownEv(oracle, left, shown)
      : oracle.kind === "polynomial"
        ? returnOf(chancesIn(oracle.terms, oracle.groups, oracle.pays.length, [left]), oracle.pays) - 1
        : expansionEv(oracle, left);
  return ev !== null && Math.abs(ev) < ROUNDING ? 0 : ev;
}

/**
 * The chance of each outcome, for a bet that is offered, before any card is shown.
 * @param {Polynomial | Shown} oracle
 * @param {number[]} shoe
 */
export function freshChances(oracle, shoe) {
  const { groups, terms } = oracle.kind === "shown" ? oracle.wholeDeal : oracle;
  const chances = chancesIn(terms, groups, oracle.pays.length + 1, [shoe]).map(([chance]) => chance);
  return chances
    .slice(0, -1)
    .map((chance) => (oracle.kind === "shown" ? chance / chances[oracle.pays.length] : chance));
}

/**
 * Cards on which the bet is offered: none for a bet that is made before any is shown, and null if none will do.
 * @param {Oracle} oracle
 * @param {number[]} left
 * @param {(number | null)[]} kept
 */
export function dealOffer(oracle, left, kept = [], random = Math.random) {
  return oracle.kind === "shown"
    ? dealShown(oracle, left, (shown) => evOf(oracle, left, shown) !== null, kept, random)
    : [];
}

/**
 * @param {Oracle} oracle
 * @param {number[]} shown
 */
export const situationIn = (oracle, shown) => (oracle.kind === "shown" ? situationOf(oracle, shown) : "");

/**
 * Once these cards are shown, the chance of each outcome together with the offer, and last of the offer.
 * @param {Shown} oracle
 * @param {number[]} left
 * @param {number[]} shown
 */
function shownChances(oracle, left, shown) {
  const [bet, rest] = [caseOf(oracle, shown), without(left, drawn(shown))];
  return bet === undefined || Math.min(...rest) < 0
    ? null
    : chancesIn(oracle.bets[bet], oracle.groups, oracle.pays.length + 1, [rest]);
}

/**
 * An offer may hang on a hidden card.
 * @param {Oracle} oracle
 * @param {number[]} left
 * @param {number[]} shown
 */
export const chanceOffered = (oracle, left, shown) =>
  oracle.kind === "shown" ? (shownChances(oracle, left, shown)?.[oracle.pays.length][0] ?? 0) : 1;

/**
 * @param {Shown} oracle
 * @param {number[]} left
 * @param {number[]} shown
 */
function shownEv(oracle, left, shown) {
  const chances = shownChances(oracle, left, shown);
  const offered = chances?.[oracle.pays.length][0] ?? 0;
  return chances && offered > ROUNDING ? returnOf(chances, oracle.pays) / offered - 1 : null;
}

/**
 * @param {Float64Array[]} chances in one shoe
 * @param {number[]} pays
 */
const returnOf = (chances, pays) => sizeOf(pays.map((pay, outcome) => (pay + 1) * chances[outcome][0]));

/**
 * @param {Expansion} expansion
 * @param {number[]} left
 */
function expansionEv({ classes, fresh, ev, effects, together }, left) {
  const [size, depth, seen] = [sizeOf(fresh), sizeOf(left), [...fresh]];
  left.forEach((count, card) => (seen[classes[card]] -= count));
  let [first, second] = [0, 0];
  seen.forEach((count, one) => {
    first += effects[one] * count;
    seen.forEach((others, other) => (second += (together[one][other] * count * (others - Number(one === other))) / 2));
  });
  return ev + (first * (size - 1)) / depth + (second * (size - 2) * (size - 3)) / (depth * (depth - 1));
}
