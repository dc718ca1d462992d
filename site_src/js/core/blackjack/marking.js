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
 * A resplit is too slow to work out here, so a split goes by the chart. Where an index has turned the chart's choice, the
 * chart's figure is moved by what the cards seen have done to a single split.
 * @param {Strategy} strategy
 * @param {Round} round
 * @param {number[]} unseen the cards
 * @param {Choice} advice
 * @param {Choice} choice
 * @returns {{cost: number, by: "the cards" | "the chart" | "an estimate" | null}}
 */
export function priceOf(strategy, round, unseen, advice, choice) {
  if (round.phase === "insurance") {
    return {
      cost: (choice === "insure" ? -1 : 1) * ((1.5 * byValue(unseen)[TEN]) / unseen.length - 0.5),
      by: "the cards",
    };
  }
  /** @param {number[]} cards */
  function costWith(cards) {
    const evOf = handEvs(round, cards);
    return evOf(advice) - evOf(choice);
  }
  const mayGoOnToSplit = round.phase === "early surrender" && round.allowed & SPLIT;
  if (advice !== "split" && choice !== "split" && !mayGoOnToSplit) return { cost: costWith(unseen), by: "the cards" };

  const evs = strategy.evsOfThePair(round);
  const cost = (evs[advice] ?? NaN) - (evs[choice] ?? NaN);
  if (cost > 0) return { cost, by: "the chart" };
  if (mayGoOnToSplit) return { cost: 0, by: null };
  const fresh = [...round.shoe.cards];
  for (const card of [...round.hand.cards, ...round.dealer.cards.slice(0, round.shown.length)])
    fresh.splice(fresh.indexOf(card), 1);
  return { cost: Math.max(0, cost + costWith(unseen) - costWith(fresh)), by: "an estimate" };
}
