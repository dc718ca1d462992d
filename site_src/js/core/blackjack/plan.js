// A way to play: its count, its bets and its side bets. The tests hold this to blackjack/dealing/counter.py.

import { Round } from "./round.js";
import { cardsOf, Shoe } from "./shoe.js";
import { settlerOf } from "./side-bets.js";
import { Strategy } from "./strategy.js";

/** @import {Game, Indices} from "./strategy.js" */

/**
 * @typedef {object} PlanData as site/table_pages.py gives it
 * @property {string} name
 * @property {string} count its name
 * @property {number[]} tags
 * @property {number} start
 * @property {number} depthStep the cards to which the depth is judged; 0 for a running count
 * @property {"floor" | "truncate" | "nearest"} rounding
 * @property {number[]} floors the least count of each row but the first
 * @property {number[]} bets in units on each spot, by row; none where any bet will do
 * @property {number[]} spots by row
 * @property {number | null} leaveBelow
 * @property {number} roundsLost on each move to a fresh shoe
 * @property {number} aceWeight of a side count, or zero
 * @property {number[]} edges by row, at the game's own cut
 * @property {number} unit
 * @property {Indices | null} indices
 * @property {import("./side-bets.js").SideBet[]} sideBets
 * @property {import("./round.js").Extras} extras
 * @property {{win: import("../format.js").Estimate, meanBet: number, of: string} | null} known the engine's, for a round
 */

export const HALF_DECK = 26;
const CARDS_FOR_AN_ACE = 13;
const ON_THE_STEP = 1e-9; // tags may be decimals

/**
 * To the nearest step. A tie rounds up, and the least is one step.
 * @param {number} unseen
 * @param {number} step
 */
export const judged = (unseen, step) => Math.max(1, Math.floor((2 * unseen + step) / (2 * step))) * step;

/** @type {(running: number, unseen: number, step: number) => number} */
const unrounded = (running, unseen, step) => (step ? (running * 52) / judged(unseen, step) : running);

/**
 * @param {number} running
 * @param {number} unseen
 * @param {number} step
 * @param {PlanData["rounding"]} rounding
 */
export function countFrom(running, unseen, step, rounding) {
  const count = unrounded(running, unseen, step);
  if (rounding === "truncate" && count < 0) return 0 - Math.floor(ON_THE_STEP - count);
  return Math.floor(count + (rounding === "nearest" ? 0.5 : 0) + ON_THE_STEP);
}

/** A plan at one table, with its own shoe. */
export class Counter {
  /**
   * @param {Game} game
   * @param {PlanData} plan
   * @param {import("./shoe.js").Chance} chance
   */
  constructor(game, plan, chance) {
    this.plan = plan;
    this.strategy = new Strategy(game, plan.indices);
    this.shoe = new Shoe(cardsOf(game), chance, game, plan.tags);
    this.round = new Round(this.shoe, game.rules, plan.extras, Array((game.seats ?? 1) - 1).fill(new Strategy(game)));
    this.settlers = plan.sideBets.map(settlerOf);
  }

  /** Of every card seen, which the hole card is not until the round ends. */
  get running() {
    const { plan, round, shoe } = this;
    return plan.start + shoe.running - (this.#hidesACard ? shoe.tags[round.dealer.held[1]] : 0);
  }

  get #hidesACard() {
    return this.round.isLive && !this.round.rules.showsBoth;
  }

  get unseen() {
    return Math.max(1, this.shoe.left + this.shoe.burn + (this.#hidesACard ? 1 : 0));
  }

  /** Between rounds it is the count for the bet, which takes in any side count. */
  count(step = this.plan.depthStep) {
    const { insurance } = this.strategy;
    // An insurance index with a fraction goes by the count before it is rounded.
    if (this.round.phase === "insurance" && insurance && insurance.count % 1)
      return unrounded(this.running, this.unseen, step);
    const forAces = this.plan.aceWeight && !this.round.isLive ? this.#forAces(this.shoe.acesUnseen, this.unseen) : 0;
    return countFrom(this.running + forAces, this.unseen, step, this.plan.rounding);
  }

  /**
   * @param {number} aces
   * @param {number} cards
   */
  #forAces(aces, cards) {
    return this.plan.aceWeight * (aces - cards / CARDS_FOR_AN_ACE);
  }

  get countAtTheTop() {
    const [{ start, depthStep, rounding }, { aces, cards }] = [this.plan, this.shoe];
    return countFrom(start + this.#forAces(aces, cards.length), cards.length, depthStep, rounding);
  }

  /**
   * In units.
   * @param {number} count
   */
  betAt(count) {
    return this.plan.bets[this.rowOf(count)];
  }

  /** @param {number} count */
  spotsAt(count) {
    return this.plan.spots[this.rowOf(count)] ?? 1;
  }

  /** @param {number} count */
  leavesAt(count) {
    return count < (this.plan.leaveBelow ?? -Infinity);
  }

  /**
   * Returns the EV of one unit, or 0 where the build has not measured it.
   * @param {number} count
   */
  edgeAt(count) {
    return this.plan.edges[this.rowOf(count)] ?? 0;
  }

  /** @param {number} count */
  rowOf(count) {
    const { floors } = this.plan;
    let row = 0;
    while (row < floors.length && floors[row] <= count) row++;
    return row;
  }

  /**
   * @param {number} sideBet
   * @param {number} count
   */
  makes(sideBet, count) {
    const { trigger } = this.plan.sideBets[sideBet];
    return Boolean(
      trigger &&
      this.betAt(count) &&
      (trigger.comparison === ">=" ? count >= trigger.threshold : count <= trigger.threshold),
    );
  }

  deal(spots = 1) {
    this.shoe.leftAtTheLastDeal = this.shoe.left;
    this.shoe.roundsDealt++;
    this.round.deal(spots);
  }

  playOut() {
    const { round, strategy } = this;
    const hasIndices = this.plan.indices !== null;
    while (round.isLive) round.play(strategy.advice(round, hasIndices ? this.count() : 0));
    return round.result;
  }
}
