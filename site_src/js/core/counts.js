// Plays a count, in the form that model/strategy.py gives it. The tests hold this to counts/play.py.

import { leftIn, sizeOf } from "./cards.js";

/**
 * @typedef {object} CountCard
 * @property {"always" | "running" | "per-deck" | "spread" | "pairs" | "squares"} statistic
 * @property {number[]} tags for each of the 52 cards
 * @property {number} start
 * @property {number[][]} tallies the cards of each
 * @property {">=" | ">" | "<=" | "<"} comparison
 * @property {[cardsLeft: number, threshold: number | null, weight: number][]} thresholds from the top of the shoe
 * @property {[name: string, amount: number][]} situations the only ones to bet in, each with what it adds to the threshold
 */

export const TIE = 1e-9; // decimal tags that add up to the trigger must tie with it, as they do on paper

/**
 * @param {CountCard} card
 * @param {number[]} fresh
 * @param {number[]} left without the cards shown
 * @param {string} situation
 */
export function readCount(card, fresh, left, situation = "") {
  const size = sizeOf(left);
  const running = card.start + sizeOf(card.tags.map((tag, each) => tag * (fresh[each] - left[each])));
  const tallies = card.tallies.map((group) => leftIn(left, group));
  const tallied = sizeOf(tallies);
  const depth = tallies.length ? tallied : size;
  const [, usual, weight] =
    card.thresholds.find(([floor]) => depth >= floor) ?? card.thresholds[card.thresholds.length - 1];
  const amount = card.situations.length ? card.situations.find(([name]) => name === situation)?.[1] : 0;
  const threshold = usual === null || amount === undefined ? null : usual + amount;
  const perDeck = 52 / size;
  const squares = sizeOf(tallies.map((tally) => tally * tally));
  const value = {
    always: 0,
    running,
    "per-deck": running * perDeck,
    spread: (Math.max(...tallies) - Math.min(...tallies)) * perDeck,
    pairs: (tallied * (tallied - 1)) / (squares - tallied),
    squares: squares - tallied ** 2 / tallies.length + weight * running,
  }[card.statistic];
  const lead = threshold === null ? NaN : value - threshold;
  const meets = { ">=": lead > -TIE, ">": lead > TIE, "<=": lead < TIE, "<": lead < -TIE }[card.comparison];
  return { running, tallies, value, threshold, isListed: amount !== undefined, bets: meets };
}
