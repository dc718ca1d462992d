// What a hand is worth at each turn of an ordinary game, from an endless shoe and by basic strategy. It only takes
// the luck out of real results, so an approximation costs precision and adds no bias. See blackjack/plans/worth.py.

import { EARLY_SURRENDER, FLAGS, NATURAL, playOf, SPLIT } from "./rules.js";
import { Strategy } from "./strategy.js";

/** Values run from 0, for an ace. */
export const TEN_VALUES = [...Array(10).keys()];

/** @param {(value: number) => number} worth */
const mean = (worth) => TEN_VALUES.reduce((sum, value) => sum + worth(value) * (value === 9 ? 4 : 1), 0) / 13;

/** @param {number} up the hole card that would make a natural, or else -1 */
export const barredUnder = (up) => (up === 0 || up === 9 ? 9 - up : -1);

/**
 * @template Result
 * @param {(one: number, other: number) => Result} work
 * @returns {(one: number, other: number) => Result}
 */
function remembered(work) {
  /** @type {Result[][]} */
  const known = [];
  return (one, other) => ((known[one] ??= [])[other] ??= work(one, other));
}

/** @param {(one: number, other: number, value: number) => number} worth */
const byValue = (worth) =>
  remembered((one, other) => Float64Array.from(TEN_VALUES, (value) => worth(one, other, value)));

/** @param {import("./strategy.js").Game} game */
export function worthOf(game) {
  const [{ dealer, player }, { byCount, states }] = [game.rules, new Strategy(game)];
  /** @type {(up: number, state: number) => number} */
  const flagsOf = (up, state) => byCount[0][dealer.column[dealer.next[0][up]] * states + state];
  /** @type {(state: number, dealers: number) => number} */
  const against = remembered((state, dealers) =>
    dealer.draws[dealers]
      ? mean((value) => against(state, dealer.next[dealers][value]))
      : player.pay[state][dealer.ending[dealers]],
  );
  /** @param {number} up */
  const ofANatural = (up) => mean((hole) => Number(hole === barredUnder(up)));

  // These three are against a dealer who has no natural.
  /** @type {(up: number, state: number) => number} */
  const standing = (up, state) =>
    mean((hole) => (hole === barredUnder(up) ? 0 : against(state, dealer.next[dealer.next[0][up]][hole]))) /
    (1 - ofANatural(up));
  /** @type {(up: number, state: number) => number} */
  const drawing = (up, state) => mean((value) => played(up, player.next[state][value]));
  /** @type {(up: number, state: number) => number} */
  const played = remembered((up, state) => {
    const flags = flagsOf(up, state) & ~SPLIT;
    return (flags && !(flags & FLAGS.surrender) ? drawing : standing)(up, player.after[state][playOf(flags)]);
  });

  /** @type {(up: number, state: number, first: number) => number} */
  const opening = (up, state, first) =>
    playOf(flagsOf(up, state)) === playOf(SPLIT)
      ? 2 * drawing(up, player.next[player.splitOff[state]][first])
      : played(up, state);
  /** @type {(first: number, up: number, second: number) => number[]} with no natural under that card, and with one */
  const dealt = (first, up, second) => {
    const state = player.next[player.next[0][first]][second];
    const last = flagsOf(up, state) & EARLY_SURRENDER ? player.after[state][playOf(EARLY_SURRENDER)] : state;
    return [opening(up, state, first), player.pay[last][NATURAL]];
  };
  const natural = byValue((first, up, second) => dealt(first, up, second).reduce((none, one) => one - none));
  const second = byValue((first, up, value) => dealt(first, up, value)[0] + ofANatural(up) * natural(first, up)[value]);
  const up = byValue((first, _, value) => mean((other) => second(first, value)[other]));

  // Each gives a worth for each value of the next card.
  return {
    first: Float64Array.from(TEN_VALUES, (first) => mean((value) => up(first, 0)[value])),
    up: TEN_VALUES.map((first) => up(first, 0)),
    second,
    /** What a dealer's natural takes away, by the second card. */
    natural,
    drawn: byValue((shown, state, value) => played(shown, player.next[state][value])),
    dealer: byValue((state, dealers, value) => against(state, dealer.next[dealers][value])),
  };
}
