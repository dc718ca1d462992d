// Exact chances over several draws, as fractions of big integers.

import { sizeOf } from "../cards.js";

/** @typedef {[top: bigint, bottom: bigint]} Fraction */

const MOST_STEPS = 400_000;

/**
 * @param {Fraction} fraction
 * @returns {Fraction}
 */
export function reduced([top, bottom]) {
  let [a, b] = [top, bottom];
  while (b) [a, b] = [b, a % b];
  return [top / a, bottom / a];
}

/**
 * The chance of a win on one of the next draws, for a player who stops at a win or a loss.
 * @param {number[]} counts of each kind of card
 * @param {number} draws no more than there are cards
 * @param {(drawn: number[]) => "win" | "loss" | "open"} judge of the kinds drawn so far, in ascending order
 * @returns {Fraction}
 */
export function chanceWithin(counts, draws, judge) {
  const size = sizeOf(counts);
  let open = new Map([["", { drawn: /** @type {number[]} */ ([]), orders: 1n }]]);
  let [wins, all, steps] = [0n, 1n, 0];
  for (let draw = 0; draw < draws; draw++) {
    steps += open.size * counts.length;
    if (steps > MOST_STEPS) throw new RangeError(`There are too many ways to go on. The limit here is ${draw} draws.`);
    wins *= BigInt(size - draw);
    all *= BigInt(size - draw);
    /** @type {typeof open} */
    const next = new Map();
    for (const { drawn, orders } of open.values()) {
      counts.forEach((count, kind) => {
        const ways = orders * BigInt(count - drawn.filter((each) => each === kind).length);
        const longer = [...drawn, kind].sort((a, b) => a - b);
        const result = ways ? judge(longer) : "loss";
        if (result === "win") wins += ways;
        if (result === "open")
          next.set(longer.join(), { drawn: longer, orders: ways + (next.get(longer.join())?.orders ?? 0n) });
      });
    }
    open = next;
  }
  return reduced([wins, all]);
}
