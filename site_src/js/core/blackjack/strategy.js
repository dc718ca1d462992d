// Basic strategy, from the chart that the Python analyser derives, with any indices. See blackjack/plans/charts.py.

import { TIE } from "../counts.js";
import { ACE, TEN } from "./hand.js";

/** @import {Action, Choice, Round, Rules} from "./round.js" */

/** @typedef {"hard" | "soft" | "pair"} Kind */
/** @typedef {{action: Action, otherwise?: Action | null, evs?: Partial<Record<Action, number>>}} Cell */
/** @typedef {{kind: Kind, number: number, cards?: number, cells: Cell[]}} Row near a Charlie, a row may be for one number of cards */
/** @typedef {{cell: [Kind, number, number] | null, play: Action | "insurance", at_least: boolean, count: number, instead?: Action | "decline" | null, otherwise: Action | null}} Index */
/** @typedef {Pick<Round, "hand" | "dealer" | "phase" | "allows">} Turn a round with a choice to make */
/** @typedef {{decks: number, removed?: number[], rules: Rules, chart: {rows: Row[], ev: number}} & import("./shoe.js").Procedure} Game */

// The first of surrender, split and double that is set and allowed is taken. Failing those, hit or stand.
const HIT = 1;
const DOUBLE = 2;
const SPLIT = 4;
const SURRENDER = 8;
const OWN_ROW = 16; // an index has given a pair that is not split a play of its own
const FLAGS = { stand: 0, hit: HIT, double: DOUBLE, split: SPLIT, surrender: SURRENDER };
const [HARD, SOFT, PAIR] = [0, 1, 2];
const KINDS = { hard: HARD, soft: SOFT, pair: PAIR };
const ORDER = ["insurance", "stand", "hit", "double", "split", "surrender"]; // each is applied over those before it

/** @param {number} up */
export const columnOf = (up) => (up === ACE ? 9 : up - 2);

/** @type {(kind: number, number: number, up: number) => number} */
const placeOf = (kind, number, up) => (kind * 22 + number) * 11 + up;

/** @type {(card: number, up: number) => number} */
const placeOfItsTotal = (card, up) => (card === ACE ? placeOf(SOFT, 12, up) : placeOf(HARD, 2 * card, up));

/** @param {number} flags */
const playOf = (flags) => (flags & SPLIT ? "split" : flags & DOUBLE ? "double" : flags & HIT ? "hit" : "stand");

/** @param {Row[]} rows */
function flagsOfTheChart(rows) {
  const chart = new Uint8Array(placeOf(PAIR + 1, 0, 0));
  for (const { kind, number, cells } of rows.filter((row) => !row.cards)) {
    for (let up = ACE; up <= TEN; up++) {
      const { action, otherwise } = cells[columnOf(up)];
      const flags = FLAGS[action] | FLAGS[otherwise ?? "stand"];
      chart[placeOf(KINDS[kind], number, up)] = kind === "pair" && !(flags & SPLIT) ? 0 : flags;
      // Two cards make hard 4, hard 20 and soft 12 only as a pair.
      if (kind === "pair" && [ACE, 2, TEN].includes(number))
        chart[placeOfItsTotal(number, up)] = flags & SPLIT ? HIT * Number(number < TEN) : flags;
    }
  }
  return chart;
}

/**
 * A pair falls back on its total.
 * @param {Uint8Array} chart
 * @param {[Kind, number, number]} cell
 */
function flagsOf(chart, [kind, number, up]) {
  const own = chart[placeOf(KINDS[kind], number, up)];
  if (kind !== "pair" || own & OWN_ROW) return own;
  const ofTotal = chart[placeOfItsTotal(number, up)];
  return own & SPLIT ? own | (ofTotal & (HIT | DOUBLE)) : ofTotal;
}

/** @type {(index: Index, count: number) => boolean} */
const isMet = (index, count) => (index.at_least ? count >= index.count - TIE : count <= index.count + TIE);

/**
 * @param {Uint8Array} basic
 * @param {Index[]} indices
 * @param {number} count
 */
function chartAt(basic, indices, count) {
  const chart = basic.slice();
  for (const index of indices) {
    const { cell, play } = index;
    if (!cell || play === "insurance") continue;
    const met = isMet(index, count);
    // A hand that may not double does as `else` says.
    const fallsBack = !met || (play === "double" && cell[0] !== "pair");
    if (index.instead && index.instead !== "decline" && fallsBack) apply(chart, cell, index.instead, index.instead);
    if (met) apply(chart, cell, play, play);
    else if (!index.instead) apply(chart, cell, play, play === playOf(flagsOf(basic, cell)) ? index.otherwise : null);
  }
  return chart;
}

/**
 * @param {Uint8Array} chart
 * @param {[Kind, number, number]} cell
 * @param {Action} play of the index
 * @param {Action | null} made at this count; null leaves the chart's play, but takes away a surrender that is not met
 */
function apply(chart, cell, play, made) {
  if (!made && play !== "surrender") return;
  const flags = flagsOf(chart, cell);
  const kept = flags & SURRENDER;
  const ways = {
    stand: kept,
    hit: kept | HIT,
    double: (flags & ~SPLIT) | DOUBLE,
    split: (flags & ~OWN_ROW) | SPLIT,
    surrender: flags | SURRENDER,
  };
  const changed = made ? ways[made] : flags & ~SURRENDER;
  chart[placeOf(KINDS[cell[0]], cell[1], cell[2])] =
    cell[0] !== "pair" || changed & SPLIT ? changed : play === "split" ? 0 : changed | OWN_ROW;
}

export class Strategy {
  /**
   * @param {Game} game
   * @param {Index[]} indices
   */
  constructor({ chart: { rows } }, indices = []) {
    const [basic, counts] = [flagsOfTheChart(rows), [0, ...indices.map(({ count }) => Math.trunc(count))]];
    /** @param {Index} index */
    const rank = ({ cell, play }) => ORDER.length * Number(cell?.[0] === "pair") + ORDER.indexOf(play);
    const inOrder = [...indices].sort((a, b) => rank(a) - rank(b));
    this.rows = rows;
    this.nearACharlie = rows.filter((row) => row.cards);
    this.insurance = indices.find(({ cell }) => !cell);
    this.lowest = Math.min(...counts) - 1;
    this.charts = Array.from({ length: Math.max(...counts) - this.lowest + 2 }, (_, level) =>
      chartAt(basic, inOrder, this.lowest + level),
    );
    this.atZero = this.charts[-this.lowest];
  }

  /** @param {Turn} turn */
  #rowNearACharlie({ hand }) {
    return this.nearACharlie.find(
      ({ kind, number, cards }) => cards === hand.size && number === hand.total && (kind === "soft") === hand.isSoft,
    );
  }

  /**
   * As the printed chart names it.
   * @param {Turn} turn
   * @returns {{kind: Kind, number: number, cards?: number}}
   */
  rowFor(turn) {
    const { hand } = turn;
    if (turn.allows("split")) return { kind: "pair", number: hand.firstValue };
    return this.#rowNearACharlie(turn) ?? { kind: hand.isSoft ? "soft" : "hard", number: hand.total };
  }

  /**
   * @param {number} card
   * @param {number} up
   */
  cellOfPair(card, up) {
    return /** @type {Row} */ (this.rows.find(({ kind, number }) => kind === "pair" && number === card)).cells[
      columnOf(up)
    ];
  }

  /**
   * @param {Turn} turn
   * @param {number} count
   * @returns {Choice}
   */
  advice(turn, count = 0) {
    const { hand, phase } = turn;
    if (phase === "insurance") return this.insurance && isMet(this.insurance, count) ? "insure" : "decline";
    const up = turn.dealer.firstValue;
    const chart = count ? this.charts[Math.max(0, Math.min(this.charts.length - 1, count - this.lowest))] : this.atZero;
    let flags = chart[placeOf(hand.isSoft ? SOFT : HARD, hand.total, up)];
    if (hand.isPair) {
      const own = chart[placeOf(PAIR, hand.firstValue, up)];
      if (own & OWN_ROW || (own & SPLIT && turn.allows("split"))) flags = own;
    } else if (this.nearACharlie.length) {
      const row = this.#rowNearACharlie(turn);
      if (row) flags = FLAGS[row.cells[columnOf(up)].action];
    }
    if (phase === "early surrender") return flags & SURRENDER ? "surrender" : "decline";
    if (flags & SURRENDER && turn.allows("surrender")) return "surrender";
    if (flags & SPLIT) return "split";
    if (flags & DOUBLE && turn.allows("double")) return "double";
    return flags & HIT && turn.allows("hit") ? "hit" : "stand";
  }

  /** @param {Round} round just dealt */
  playOut(round) {
    while (round.isLive) round.play(this.advice(round));
    return round.result;
  }
}
