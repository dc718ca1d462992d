// Evaluates what the engine's oracles export.

import { leftIn, sizeOf } from "./cards.js";

/** @typedef {{kind: "polynomial", cardsNeeded: number, groups: number[][], terms: number[][]}} Polynomial */
/**
 * Basic strategy's EV to second order, where the player chooses and so there is no polynomial.
 * @typedef {{kind: "expansion", cardsNeeded: number, classes: number[], fresh: number[], ev: number,
 *   effects: number[], together: number[][]}} Expansion
 */
/** @typedef {Polynomial | Expansion} Oracle */

const ROUNDING = 1e-12; // an EV this near zero is a fair bet

/**
 * @param {Oracle} oracle
 * @param {number[]} left
 * @returns {number | null} null for a shoe too short to have a price
 */
export function evOf(oracle, left) {
  if (sizeOf(left) < oracle.cardsNeeded) return null;
  const ev = oracle.kind === "polynomial" ? polynomialEv(oracle, left) : expansionEv(oracle, left);
  return Math.abs(ev) < ROUNDING ? 0 : ev;
}

/**
 * @param {Polynomial} polynomial
 * @param {number[]} left
 */
function polynomialEv({ groups, terms }, left) {
  const [size, counts] = [sizeOf(left), groups.map((group) => leftIn(left, group))];
  let returned = 0;
  for (const term of terms) {
    let product = term[0];
    for (let drawn = 0; product && 2 * drawn + 1 < term.length; drawn++) {
      product *= (counts[term[2 * drawn + 1]] - term[2 * drawn + 2]) / Math.max(1, size - drawn);
    }
    returned += product;
  }
  return returned - 1;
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
