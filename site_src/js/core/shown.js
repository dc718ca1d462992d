// The cards on the table when a bet is made: which bet they leave, what they are called, and dealing them.

import { leftIn, randomCard, sizeOf, without } from "./cards.js";

/** @import {Term} from "./polynomial.js" */

/** @typedef {{places: number[], weights: number[][], codes: number[], readings: number[], names: string[]}} Sight */
/**
 * @typedef {object} Showings
 * @property {"shown"} kind
 * @property {number[][]} classOf for each shown card, the class of each of the 52 and then of no card
 * @property {boolean[]} mayBeAbsent
 * @property {Record<string, number>} cases by classes; a missing one is never offered
 * @property {{groups: number[][], terms: Term[]}} wholeDeal before any card is shown
 * @property {Term[][]} bets the one that each case leaves, with the offer as a last outcome
 * @property {Sight[]} sights
 */
/** @typedef {import("./oracle.js").Fixed & Showings} Shown its cards are needed before the shown ones leave */

export const NOT_DRAWN = -1;

const MOST_TRIES = 200;

/** @param {number[]} shown */
export const drawn = (shown) => shown.filter((card) => card !== NOT_DRAWN);

/**
 * @param {Shown} oracle
 * @param {number[]} shown
 * @returns {number | undefined}
 */
export const caseOf = ({ cases, classOf }, shown) =>
  cases[shown.map((card, place) => classOf[place].at(card)).join(" ")];

/**
 * The offer that these cards make, once any that the rules would not draw are put back.
 * @param {Shown} oracle
 * @param {number[]} cards
 * @returns {{shown: number[], bet: number} | undefined}
 */
export function offerOn(oracle, cards, place = 0) {
  const optional = oracle.mayBeAbsent.indexOf(true, place);
  if (optional >= 0) {
    return (
      offerOn(oracle, cards, optional + 1) ??
      offerOn(
        oracle,
        cards.map((card, each) => (each === optional ? NOT_DRAWN : card)),
        optional + 1,
      )
    );
  }
  const bet = caseOf(oracle, cards);
  return bet === undefined ? undefined : { shown: cards, bet };
}

/**
 * As a count's card names it, such as "up card 6". See games/sights.py.
 * @param {Shown} oracle
 * @param {number[]} shown
 */
export function situationOf({ sights }, shown) {
  /** @param {Sight} sight */
  function read({ places, weights, codes, readings, names }) {
    const code = places.reduce((sum, place, index) => sum + (weights[index].at(shown[place]) ?? 0), 0);
    return names[readings[codes.indexOf(code)]];
  }
  return sights.map(read).join("; ");
}

/**
 * Picks among the cases, since dealing until a rare offer came up could take too long.
 * @param {Shown} oracle
 * @param {number[]} left
 * @param {(shown: number[]) => boolean} isOffered
 * @param {(number | null)[]} kept cards that are chosen already
 * @returns {number[] | null} null if these cards allow no offer
 */
export function dealShown({ cases, classOf, mayBeAbsent }, left, isOffered, kept = [], random = Math.random) {
  const rest = without(left, drawn(kept.map((card) => card ?? NOT_DRAWN)));
  /** @type {(place: number, kind: number) => number[]} */
  const cardsOf = (place, kind) => [...left.keys()].filter((card) => classOf[place][card] === kind);
  /** @type {(place: number, kind: number) => boolean} */
  const isAbsent = (place, kind) => mayBeAbsent[place] && classOf[place].at(NOT_DRAWN) === kind;
  const chances = classOf.map((classes, place) =>
    Array.from({ length: Math.max(...classes) + 1 }, (_, kind) => {
      const card = kept[place] ?? null;
      if (card !== null) return Number(classes.at(card) === kind);
      return isAbsent(place, kind) ? 1 : leftIn(rest, cardsOf(place, kind)) / Math.max(1, sizeOf(rest));
    }),
  );
  const showings = Object.keys(cases).map((key) => key.split(" ").map(Number));
  const weights = showings.map((kinds) => kinds.reduce((weight, kind, place) => weight * chances[place][kind], 1));
  const total = sizeOf(weights);

  /** @param {number[]} kinds */
  function deal(kinds) {
    const unused = [...rest];
    /** @type {number[]} */
    const shown = [];
    for (const [place, kind] of kinds.entries()) {
      const card = kept[place] ?? (isAbsent(place, kind) ? NOT_DRAWN : null);
      const choices = unused.map((count, each) => (classOf[place][each] === kind ? count : 0));
      if (card === null && sizeOf(choices) <= 0) return null;
      shown.push(card ?? randomCard(choices, random));
      if (card === null) unused[shown[place]]--;
    }
    return shown;
  }

  for (let tries = 0; total > 0 && tries < MOST_TRIES; tries++) {
    let mark = random() * total;
    const kinds = showings.find((_, index) => (mark -= weights[index]) < 0);
    const shown = kinds && deal(kinds);
    if (shown && isOffered(shown)) return shown;
  }
  return null;
}
