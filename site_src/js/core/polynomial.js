// The chance of each outcome in many shoes at once, from the terms that oracle/polynomial.py exports.

import { leftIn } from "./cards.js";

/**
 * A factor is its group, plus the number of groups for each of that group's cards already taken.
 * @typedef {[outcome: number, orders: number, sharedWithLast: number, ...factors: number[]]} Term
 */

const LANES = 128; // shoes that go through a term side by side

/**
 * @param {Term[]} terms
 * @param {number[][]} groups
 * @param {number} outcomes
 * @param {ArrayLike<number>[]} shoes how many are left of each of the 52 cards
 * @returns {Float64Array[]} by outcome, and then by shoe
 */
export function chancesIn(terms, groups, outcomes, shoes) {
  const degree = terms.reduce((most, term) => Math.max(most, term[2] + term.length - 3), 0);
  /** @param {number} count */
  const rows = (count, length = LANES) => Array.from({ length: count }, () => new Float64Array(length));
  const [chances, counts, products] = [rows(outcomes, shoes.length), rows(groups.length), rows(degree + 1)];
  const sums = Array.from({ length: outcomes }, () => rows(degree + 1)); // by degree, so that each is divided only once
  const sizes = new Float64Array(LANES);
  products[0].fill(1);

  for (let first = 0; first < shoes.length; first += LANES) {
    const lanes = Math.min(LANES, shoes.length - first);
    for (let lane = 0; lane < lanes; lane++) {
      const left = shoes[first + lane];
      sizes[lane] = 0;
      for (let card = 0; card < left.length; card++) sizes[lane] += left[card];
      for (let group = 0; group < groups.length; group++) counts[group][lane] = leftIn(left, groups[group]);
    }
    for (const term of terms) addTerm(term, sums[term[0]], products, counts, lanes);
    sums.forEach((byDegree, outcome) => {
      for (let lane = 0; lane < lanes; lane++) {
        let chance = 0;
        // A term that wants more cards than are left has a zero factor, so any divisor will do.
        for (let cards = degree; cards > 0; cards--)
          chance = (chance + byDegree[cards][lane]) / Math.max(1, sizes[lane] - cards + 1);
        chances[outcome][first + lane] = chance + byDegree[0][lane];
      }
      for (const sum of byDegree) sum.fill(0);
    });
  }
  return chances;
}

/**
 * @param {Term} term
 * @param {Float64Array[]} sums by degree
 * @param {Float64Array[]} products of the last term's first factors
 * @param {Float64Array[]} counts by group
 * @param {number} lanes
 */
function addTerm(term, sums, products, counts, lanes) {
  const [orders, degree] = [term[1], term[2] + term.length - 3];
  for (let place = term[2], index = 3; place < degree; place++, index++) {
    const [before, after] = [products[place], products[place + 1]];
    const [count, taken] = [counts[term[index] % counts.length], Math.floor(term[index] / counts.length)];
    for (let lane = 0; lane < lanes; lane++) after[lane] = before[lane] * (count[lane] - taken);
  }
  const [sum, product] = [sums[degree], products[degree]];
  for (let lane = 0; lane < lanes; lane++) sum[lane] += orders * product[lane];
}

/**
 * In steps for each shoe.
 * @param {Term[]} terms
 */
export const costOf = (terms) => terms.reduce((steps, term) => steps + term.length - 2, 0);
