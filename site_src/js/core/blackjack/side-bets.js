// Settles a side bet on the cards of a round's first spot. The tests hold this to games/evaluate.py.

import { isRed, sizeOf } from "../cards.js";
import { ACE, VALUES } from "./rules.js";

/** @import {Round} from "./round.js" */

/** @typedef {number | {of: string, fact: string} | {operator: string, operands: Condition[]}} Condition */
/**
 * @typedef {object} SideBet
 * @property {string} name
 * @property {number} stake in the plan's units
 * @property {{comparison: string, threshold: number} | null} trigger
 * @property {{name: string, when: Condition, pays: number}[]} outcomes
 */

/** @param {number} card */
const rankOf = (card) => (card >> 2) + 1;

/** @type {Record<string, (card: number) => number>} */
const OF_A_CARD = {
  rank: rankOf,
  high: (card) => (card < 4 ? 14 : rankOf(card)),
  value: (card) => VALUES[card],
  blackjack_value: (card) => VALUES[card],
  suit: (card) => card % 4,
  color: (card) => Number(!isRed(card)),
};

/** @param {number[]} ranks an ace may be high */
const isStraight = (ranks) =>
  new Set(ranks).size === ranks.length &&
  [ranks, ranks.map((rank) => (rank === 1 ? 14 : rank))].some(
    (each) => Math.max(...each) - Math.min(...each) === ranks.length - 1,
  );

/** @type {Record<string, (values: number[]) => boolean>} each fails on a card that was not drawn */
const TESTS = {
  "==": ([a, b]) => a === b,
  "!=": ([a, b]) => a !== b,
  "<": ([a, b]) => a < b,
  "<=": ([a, b]) => a <= b,
  ">": ([a, b]) => a > b,
  ">=": ([a, b]) => a >= b,
  in: ([a, ...rest]) => rest.includes(a),
  "not in": ([a, ...rest]) => !rest.includes(a),
  straight: isStraight,
};

/** @type {Record<string, (values: number[]) => number>} */
const SUMS = {
  "+": (values) => values.reduce((a, b) => a + b),
  "-": (values) => values.reduce((a, b) => a - b),
  "*": (values) => values.reduce((a, b) => a * b),
  "%": (values) => values.reduce((a, b) => ((a % b) + b) % b),
  abs: ([a]) => Math.abs(a),
  min: (values) => Math.min(...values),
  max: (values) => Math.max(...values),
  total: (values) => sizeOf(values) + (values.includes(ACE) && sizeOf(values) <= 11 ? 10 : 0),
  pairs: (values) =>
    values.reduce((pairs, value, place) => pairs + values.slice(0, place).filter((other) => other === value).length, 0),
};

/**
 * @param {Round} round that is settled
 * @param {string} of a card or a hand
 * @param {string} fact
 * @returns {number} NaN for a card that was not drawn
 */
function read({ dealer, dealerHasNatural, hands, handCount, rules, shoe, start, opening }, of, fact) {
  const [player1, player2, player3] = [start, (start + opening) / 2, opening].map(
    (place) => shoe.cards[place % shoe.cards.length],
  );
  if (fact === "free_bets")
    return sizeOf(
      hands
        .slice(0, handCount)
        .filter(({ seat }) => !seat)
        .map(({ state }) => rules.player.wins[state] - rules.player.loses[state]),
    );
  if (of === "player") {
    const values = [VALUES[player1], VALUES[player2]];
    return Number({ total: SUMS.total(values), soft: values.includes(1), blackjack: SUMS.total(values) === 21 }[fact]);
  }
  if (of === "dealer") {
    if (fact.startsWith("same_")) return Number(new Set(dealer.cards.map(OF_A_CARD[fact.slice(5)])).size === 1);
    return Number(
      { total: dealer.total, cards: dealer.size, bust: dealer.total > 21, blackjack: dealerHasNatural }[fact],
    );
  }
  const [up, hole, dealer3, dealer4] = dealer.cards;
  const card = { player1, player2, player3, up, hole, dealer3, dealer4 }[of];
  return card === undefined ? NaN : OF_A_CARD[fact](card);
}

/**
 * @param {Condition} condition
 * @param {Round} round
 * @returns {number}
 */
function valueOf(condition, round) {
  if (typeof condition === "number") return condition;
  if ("of" in condition) return read(round, condition.of, condition.fact);
  const { operator, operands } = condition;
  if (operator === "not") return Number(!valueOf(operands[0], round));
  if (operator === "and") return Number(operands.every((each) => valueOf(each, round)));
  if (operator === "or") return Number(operands.some((each) => valueOf(each, round)));
  const values = operands.map((each) => valueOf(each, round));
  if (values.some(Number.isNaN)) return operator in TESTS ? 0 : NaN;
  return Number((TESTS[operator] ?? SUMS[operator])(values));
}

/**
 * @param {SideBet} sideBet
 * @returns {(round: Round) => {name: string, pays: number}} for one unit
 */
export const settlerOf =
  ({ outcomes }) =>
  (round) =>
    outcomes.find(({ when }) => valueOf(when, round)) ?? { name: "", pays: -1 };
