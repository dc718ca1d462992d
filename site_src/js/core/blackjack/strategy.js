// Basic strategy, read from the chart that the Python analyser derives.

import { ACE } from "./hand.js";

/** @import {Action, Round, Rules} from "./round.js" */

/** @typedef {{action: Action, otherwise: Action | null, evs: Partial<Record<Action, number>>}} Cell */
/** @typedef {{kind: "hard" | "soft" | "pair", number: number, cells: Cell[]}} Row */
/** @typedef {Pick<Round, "hand" | "dealer" | "may">} Turn a round with a hand to play */
/** @typedef {{decks: number, cardsBehindCut: number, rules: Rules, chart: {rows: Row[], ev: number}}} Game */

/** @param {number} up */
export const columnOf = (up) => (up === ACE ? 9 : up - 2);

export class Strategy {
  /** @param {Game} game */
  constructor({ chart }) {
    /** @param {Row["kind"]} kind */
    const byNumber = (kind) => Array.from({ length: 22 }, (_, number) => chart.rows.find((row) => row.kind === kind && row.number === number));
    this.hard = byNumber("hard");
    this.soft = byNumber("soft");
    this.pairs = byNumber("pair");
    // Two cards make these totals only as a pair, so the chart has no other row for them.
    [this.hard[4], this.hard[20], this.soft[12]] = [this.pairs[2], this.pairs[10], this.pairs[ACE]];
  }

  /** @param {Turn} round */
  rowFor(round) {
    const { hand } = round;
    return /** @type {Row} */ (hand.isPair && round.may("split") ? this.pairs[hand.firstValue] : (hand.isSoft ? this.soft : this.hard)[hand.total]);
  }

  /** @param {Turn} round */
  cellFor(round) {
    return this.rowFor(round).cells[columnOf(round.dealer.firstValue)];
  }

  /**
   * @param {Turn} round
   * @returns {Action}
   */
  advice(round) {
    const { action, otherwise } = this.cellFor(round);
    if (action === "stand" || round.may(action)) return action;
    if (otherwise && round.may(otherwise)) return otherwise;
    return round.may("hit") ? "hit" : "stand";
  }

  /**
   * The EV given up, in first bets, by the average two-card hand of this row.
   * @param {Turn} round
   * @param {Action} action
   */
  costOf(round, action) {
    const { evs } = this.cellFor(round);
    return Math.max(0, (evs[this.advice(round)] ?? 0) - (evs[action] ?? 0));
  }

  /** @param {Round} round just dealt */
  playOut(round) {
    if (round.phase === "insurance") round.insure(false);
    while (round.phase === "playing") round.play(this.advice(round));
    return round.result;
  }
}
