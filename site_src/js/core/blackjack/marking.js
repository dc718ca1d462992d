// Marks a play by the plan, and prices a mistake.

import { sizeOf } from "../cards.js";
import { ACE, TEN } from "./hand.js";
import { handEvs } from "./hand-evs.js";

/** @import {Choice, Round} from "./round.js" */
/** @import {Strategy, Turn} from "./strategy.js" */

/** @param {number} value */
const valueName = (value) => (value === ACE ? "A" : value === TEN ? "T" : String(value));

/**
 * As the chart and the card name it.
 * @param {Strategy} strategy
 * @param {Turn} turn
 */
export function cellName(strategy, turn) {
  if (turn.phase === "insurance") return "Insurance";
  const { kind, number, cards } = strategy.rowFor(turn);
  const hand =
    kind === "pair" ? `${valueName(number)},${valueName(number)}` : `${kind === "soft" ? "Soft" : "Hard"} ${number}`;
  return `${hand}${cards ? `, ${cards} cards,` : ""} v ${valueName(turn.dealer.firstValue)}`;
}

/**
 * The EV given up, in first bets. It is below zero where the choice was the better one for these cards.
 * A split is too dear to work out here, so it goes by the chart, and has no price where the chart would not choose as the plan does.
 * @param {Strategy} strategy
 * @param {Round} round
 * @param {number[]} unseen by value
 * @param {Choice} advice
 * @param {Choice} choice
 * @returns {{cost: number, by: "the cards" | "the chart" | null}}
 */
export function priceOf(strategy, round, unseen, advice, choice) {
  if (round.phase === "insurance") {
    return { cost: (choice === "insure" ? -1 : 1) * ((1.5 * unseen[TEN]) / sizeOf(unseen) - 0.5), by: "the cards" };
  }
  const mayGoOnToSplit = round.phase === "early surrender" && round.allows("split");
  if (advice === "split" || choice === "split" || mayGoOnToSplit) {
    const evs = /** @type {Partial<Record<Choice, number>>} */ (
      strategy.cellOfPair(round.hand.firstValue, round.dealer.firstValue).evs
    );
    const cost = (evs[advice] ?? NaN) - (evs[choice] ?? NaN);
    return cost > 0 ? { cost, by: "the chart" } : { cost: 0, by: null };
  }
  const evs = handEvs(round, unseen);
  const playingOn = () => Math.max(evs.stand(), evs.hit(), round.allows("double") ? evs.double() : -Infinity);
  const [wanted, got] = [advice, choice].map((each) =>
    (each === "decline" ? playingOn : evs[/** @type {keyof typeof evs} */ (each)])(),
  );
  return { cost: wanted - got, by: "the cards" };
}
