// Marks a play by the plan, and prices a mistake.

import { byValue } from "./dealer.js";
import { handEvs } from "./hand-evs.js";
import { SPLIT, TEN } from "./rules.js";

/** @import {Choice, Round} from "./round.js" */
/** @import {Strategy, Turn} from "./strategy.js" */

/**
 * As the chart and the card name it.
 * @param {Strategy} strategy
 * @param {Turn} turn
 */
export function cellName(strategy, turn) {
  if (turn.phase === "insurance") return "Insurance";
  const row = strategy.rowFor(turn);
  return `${row}${row.includes(", ") ? "," : ""} v ${strategy.rules.columns[turn.column]}`;
}

/**
 * The EV given up, in first bets. It is below zero where the choice was the better one for these cards.
 * A split is too dear to work out here, so it goes by the chart, and has no price where the chart would not choose as the plan does.
 * @param {Strategy} strategy
 * @param {Round} round
 * @param {number[]} unseen the cards
 * @param {Choice} advice
 * @param {Choice} choice
 * @returns {{cost: number, by: "the cards" | "the chart" | null}}
 */
export function priceOf(strategy, round, unseen, advice, choice) {
  if (round.phase === "insurance") {
    return {
      cost: (choice === "insure" ? -1 : 1) * ((1.5 * byValue(unseen)[TEN]) / unseen.length - 0.5),
      by: "the cards",
    };
  }
  const mayGoOnToSplit = round.phase === "early surrender" && round.allowed & SPLIT;
  if (advice === "split" || choice === "split" || mayGoOnToSplit) {
    const evs = strategy.evsOfThePair(round);
    const cost = (evs[advice] ?? NaN) - (evs[choice] ?? NaN);
    return cost > 0 ? { cost, by: "the chart" } : { cost: 0, by: null };
  }
  const evOf = handEvs(round, unseen);
  return { cost: evOf(advice) - evOf(choice), by: "the cards" };
}
