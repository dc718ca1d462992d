// Basic strategy and a plan's indices, as the flags that the build gives to each state. See blackjack/plans/charts.py.

import { TIE } from "../counts.js";
import { EARLY_SURRENDER, playOf, PLAYS, SPLIT, VALUES } from "./rules.js";

/** @import {Choice, Round} from "./round.js" */
/** @import {Action, Rules} from "./rules.js" */

/**
 * @typedef {object} Chart
 * @property {number} ev
 * @property {string} flags by column and state, in hexadecimal
 * @property {{action: Action, evs: Partial<Record<Choice, number>>}[][]} pairs by value and column
 * @property {number[]} printed the columns that the page shows
 * @property {string[]} rows their names
 * @property {number[]} row by state
 * @property {number[]} pairRow
 */
/** @typedef {{lowest: number, steps: Record<number, number>[], insurance: {at_least: boolean, count: number} | null}} Indices */
/** @typedef {Pick<Round, "hand" | "column" | "phase" | "allowed">} Turn a round with a choice to make */
/** @typedef {{decks: number, removed?: number[], rules: Rules, chart: Chart} & import("./shoe.js").Procedure} Game */

export class Strategy {
  /**
   * @param {Game} game
   * @param {Indices | null} indices
   */
  constructor({ chart, rules }, indices = null) {
    let flags = Uint8Array.from(chart.flags.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    this.chart = chart;
    this.rules = rules;
    this.states = chart.row.length;
    this.insurance = indices?.insurance;
    this.lowest = indices?.lowest ?? 0;
    this.byCount = (indices?.steps ?? [{}]).map((changed) => (flags = Object.assign(flags.slice(), changed)));
  }

  /**
   * Returns the name of the chart's row for this hand.
   * @param {Turn} turn
   */
  rowFor({ hand, allowed }) {
    return this.chart.rows[(allowed & SPLIT ? this.chart.pairRow : this.chart.row)[hand.state]];
  }

  /** @param {Turn} turn with a pair */
  evsOfThePair({ hand, column }) {
    return this.chart.pairs[VALUES[hand.held[0]] - 1][column].evs;
  }

  /**
   * @param {Turn} turn
   * @returns {Choice}
   */
  advice(turn, count = 0) {
    const { byCount, insurance } = this;
    if (turn.phase === "insurance") {
      const isMet = insurance && (insurance.at_least ? count >= insurance.count - TIE : count <= insurance.count + TIE);
      return isMet ? "insure" : "decline";
    }
    const chart = byCount[Math.max(0, Math.min(byCount.length - 1, count - this.lowest))];
    const flags = chart[turn.column * this.states + turn.hand.state] & turn.allowed;
    return turn.phase === "early surrender" && !(flags & EARLY_SURRENDER) ? "decline" : PLAYS[playOf(flags)];
  }

  /** @param {Round} round just dealt */
  playOut(round) {
    while (round.isLive) round.play(this.advice(round));
    return round.result;
  }
}
