// A game's rules, as the tables that the build makes of them. blackjack/model/rule_tables.py describes each table.

/** @typedef {keyof typeof FLAGS} Action */
/** @typedef {{next: number[][], total: number[], soft: number[]}} States */
/**
 * @typedef {object} Rules
 * @property {string[]} endings
 * @property {string[]} columns
 * @property {boolean} peeks
 * @property {boolean} showsBoth of the dealer's cards
 * @property {number} maxHands
 * @property {States & {draws: number[], ending: number[], column: number[]}} dealer
 * @property {States & Record<"allowed" | "after" | "pay", number[][]> & Record<PlayerTable, number[]>} player
 * @property {string[]} names of the player's hands, where the table says more than their totals
 */
/** @typedef {"splitOff" | "waits" | "stops" | "free" | "wins" | "loses"} PlayerTable */

export const [SPLIT, EARLY_SURRENDER] = [32, 128];
export const FLAGS = {
  stand: 0,
  hit: 1,
  rescue: 2,
  double: 4,
  triple: 8,
  quadruple: 16,
  split: SPLIT,
  surrender: 64 | EARLY_SURRENDER,
};
/** By a play's index. */
export const PLAYS = /** @type {Action[]} */ ([...Object.keys(FLAGS), "surrender"]);
export const NATURAL = 5; // among the endings, of which the dealer's bust is the last
export const MOST_HANDS = 7;
export const [ACE, TEN] = [1, 10];
export const VALUES = Uint8Array.from({ length: 52 }, (_, card) => Math.min(TEN, 1 + (card >> 2)));

/**
 * Returns the index of the highest play that is set.
 * @param {number} flags
 */
export const playOf = (flags) => 32 - Math.clz32(flags);

/** @type {(states: States, values: number[]) => number} the first card is a club, and the rest are spades */
export const stateOf = ({ next }, values) =>
  values.reduce((state, value, place) => next[state].at(place ? value - 11 : value - 1) ?? 0, 0);

/** @type {(states: States, state: number, card: number) => number} */
export const withACard = ({ next }, state, card) =>
  next[state][(VALUES[card] - 1 + TEN * (card % 4)) % next[state].length];

/** @type {WeakMap<States, Uint16Array>} */
const BY_CARD = new WeakMap();

/** Hands are cleared and used again, so that a simulation allocates nothing. */
export class Hand {
  held = Array(22).fill(0);
  size = 0;
  state = 0;
  result = 0;
  seat = 0;
  /** @type {Action[]} the play that took each card after the first two */
  drawnBy = [];

  /** @param {States} states */
  constructor(states) {
    const byCard = () =>
      Uint16Array.from(
        states.next.flatMap((_, state) => [...VALUES.keys()].map((card) => withACard(states, state, card))),
      );
    this.states = states;
    this.next = BY_CARD.get(states) ?? byCard();
    BY_CARD.set(states, this.next);
  }

  /** @param {number} card */
  startWith(card, state = 0) {
    this.size = 0;
    this.state = state;
    this.add(card);
  }

  /** @param {number} card */
  add(card) {
    this.held[this.size++] = card;
    this.state = this.next[52 * this.state + card];
  }

  get cards() {
    return this.held.slice(0, this.size);
  }

  /** The tables do not tell one bust from another. */
  get total() {
    const total = this.states.total[this.state];
    return total > 21 ? this.cards.reduce((sum, card) => sum + VALUES[card], 0) : total;
  }
}
