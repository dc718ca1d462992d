// The risk of ever going broke is exp(-t × bankroll), where E exp(-t X) = 1 for a round's result X.
// The tests hold this to verdict/ruin.py.

import { moment, sum } from "./streams.js";

/** @import {Stream} from "./streams.js" */

const LARGEST_EXPONENT = 700; // exp() overflows soon after
const HALVINGS = 60;

/**
 * log E exp(t X).
 * @param {Stream} stream
 * @param {number} t
 */
const cumulant = (stream, t) =>
  Math.log1p(Math.max(-1, sum(stream.map(({ pays, chance }) => chance * Math.expm1(t * pays)))));

/**
 * That t, in stakes, infinite for a round that cannot lose, or null where the pays do not settle it.
 * @param {Stream[]} streams taken in full
 * @param {number} mean of the whole round, above zero
 * @param {number} otherSecondMoment the main bet's, and the products of two bets; taken to second order
 */
export function adjustmentCoefficient(streams, mean, otherSecondMoment) {
  if (!streams.length) return null;
  const means = streams.map((stream) => moment(stream, 1));
  const drift = mean - sum(means);
  const variance = otherSecondMoment - mean ** 2 + sum(means.map((each) => each ** 2));
  /** @param {number} t */
  const isPast = (t) => sum(streams.map((stream) => cumulant(stream, -t))) - t * drift + (t * t * variance) / 2 > 0;

  const largest = LARGEST_EXPONENT / Math.max(1, ...streams.flat().map(({ pays }) => -pays));
  // From below, since bets that hedge each other make the second-order term fall again at a large t.
  let high = largest / 2 ** HALVINGS;
  for (; !isPast(high); high *= 2) {
    if (high >= largest) return streams.flat().some(({ pays, chance }) => pays < 0 && chance > 0) ? null : Infinity;
  }
  let low = high / 2;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    [low, high] = isPast(middle) ? [low, middle] : [middle, high];
  }
  return high;
}
