// Evaluates what the engine's oracles export.

import { leftIn, sizeOf, without } from "./cards.js";
import { caseOf, dealShown, drawn, situationOf } from "./shown.js";

/** @import {Shown} from "./shown.js" */

/** @typedef {{kind: "polynomial", cardsNeeded: number, groups: number[][], terms: number[][]}} Polynomial */
/**
 * Basic strategy's EV to second order, where the player chooses and so there is no polynomial.
 * @typedef {{kind: "expansion", cardsNeeded: number, classes: number[], fresh: number[], ev: number,
 *   effects: number[], together: number[][]}} Expansion
 */
/** @typedef {Polynomial | Expansion | Shown} Oracle */

const ROUNDING = 1e-12; // an EV this near zero is a fair bet

/**
 * @param {Oracle} oracle
 * @param {number[]} left with the cards shown still among them
 * @param {number[]} shown
 * @returns {number | null} null for a shoe too short to have a price, and where the bet is not offered
 */
export function evOf(oracle, left, shown = []) {
  if (sizeOf(left) < oracle.cardsNeeded) return null;
  const ev =
    oracle.kind === "shown" ? shownEv(oracle, left, shown)
    : oracle.kind === "polynomial" ? valueOf(oracle.terms, oracle.groups, left) - 1
    : expansionEv(oracle, left);
  return ev !== null && Math.abs(ev) < ROUNDING ? 0 : ev;
}

/**
 * Cards on which the bet is offered: none for a bet that is made before any is shown, and null if none will do.
 * @param {Oracle} oracle
 * @param {number[]} left
 * @param {(number | null)[]} kept
 */
export function dealOffer(oracle, left, kept = [], random = Math.random) {
  return oracle.kind === "shown" ? dealShown(oracle, left, (shown) => evOf(oracle, left, shown) !== null, kept, random) : [];
}

/**
 * @param {Oracle} oracle
 * @param {number[]} shown
 */
export const situationIn = (oracle, shown) => (oracle.kind === "shown" ? situationOf(oracle, shown) : "");

/**
 * @param {Shown} oracle
 * @param {number[]} left
 * @param {number[]} shown
 */
function shownEv(oracle, left, shown) {
  const [bet, rest] = [caseOf(oracle, shown), without(left, drawn(shown))];
  if (bet === undefined || Math.min(...rest) < 0) return null;
  const offers = valueOf(oracle.offers[bet], oracle.groups, rest);
  return offers > ROUNDING ? valueOf(oracle.returns[bet], oracle.groups, rest) / offers - 1 : null;
}

/**
 * @param {number[][]} terms
 * @param {number[][]} groups
 * @param {number[]} left
 */
function valueOf(terms, groups, left) {
  const [size, counts] = [sizeOf(left), groups.map((group) => leftIn(left, group))];
  let sum = 0;
  for (const term of terms) {
    let product = term[0];
    for (let place = 0; product && place + 1 < term.length; place++) {
      const factor = term[place + 1]; // its group, plus the number of groups for each of its cards already taken
      product *= (counts[factor % groups.length] - Math.floor(factor / groups.length)) / Math.max(1, size - place);
    }
    sum += product;
  }
  return sum;
}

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
