// How the dealer's hand ends: exactly, and by dealing it.

import { sizeOf } from "../cards.js";
import { finishDealer } from "./round.js";
import { ACE, Hand, NATURAL, stateOf, TEN, VALUES } from "./rules.js";
import { cardsOf, EndlessShoe, Shoe } from "./shoe.js";

/** @import {Rules} from "./rules.js" */

/**
 * How many there are of each value, indexed by the value.
 * @param {Iterable<number>} cards
 */
export function byValue(cards) {
  const counts = Array(TEN + 1).fill(0);
  for (const card of cards) counts[VALUES[card]]++;
  return counts;
}

/**
 * D(s) = sum of p(r) D(s + r), over the values r that may come next.
 * @param {Rules} rules
 * @param {number[]} shown the values of the dealer's cards so far
 * @param {number[]} unseen by value
 * @returns {number[]} the chance of each ending; a dealer who has peeked has no natural
 */
export function dealerOdds({ dealer, endings }, shown, unseen, { peeked = false, isEndless = false } = {}) {
  const [left, odds, used] = [[...unseen], endings.map(() => 0), isEndless ? 0 : 1];
  /** @type {(state: number, size: number, chance: number) => void} */
  const draw = (state, size, chance) => {
    if (!dealer.draws[state]) return void (odds[dealer.ending[state]] += chance);
    for (let value = ACE; value <= TEN; value++) {
      const count = left[value];
      left[value] -= used;
      if (count) draw(dealer.next[state][value - 1], size - used, (chance * count) / size);
      left[value] = count;
    }
  };
  draw(stateOf(dealer, shown), sizeOf(left), 1);
  if (peeked) odds[NATURAL] = 0;
  const whole = sizeOf(odds) || 1;
  return odds.map((chance) => chance / whole);
}

/** @type {(odds: number[]) => number} every ending after the natural is a bust */
export const chanceToBust = (odds) => sizeOf(odds.slice(NATURAL + 1));

/** @type {(pay: number[], odds: number[]) => number} */
export const evOfStanding = (pay, odds) => odds.reduce((ev, chance, ending) => ev + chance * pay[ending], 0);

/** Deals the dealer's hand over and over, from a fresh shoe each time. */
export class Lab {
  hands = 0;

  /**
   * @param {{decks: number, removed?: number[], rules: Rules}} game
   * @param {{up: number, peeked: boolean, isEndless: boolean}} setup
   * @param {import("./shoe.js").Chance} chance
   */
  constructor(game, setup, chance) {
    this.rules = game.rules;
    this.setup = setup;
    this.hand = new Hand(game.rules.dealer);
    this.tallies = game.rules.endings.map(() => 0);
    this.shoe = new (setup.isEndless ? EndlessShoe : Shoe)(cardsOf(game), chance).stack([setup.up]);
  }

  exact(rules = this.rules) {
    const { setup, shoe } = this;
    return dealerOdds(rules, [setup.up], byValue(shoe.cards.subarray(setup.isEndless ? 0 : 1)), setup);
  }

  /** @param {number} hands */
  run(hands) {
    const { hand, shoe } = this;
    for (const until = this.hands + hands; this.hands < until;) {
      shoe.shuffle();
      hand.startWith(shoe.draw());
      finishDealer(hand, shoe, this.rules);
      const ending = this.rules.dealer.ending[hand.state];
      if (this.setup.peeked && ending === NATURAL) continue;
      this.tallies[ending]++;
      this.hands++;
    }
  }

  get measured() {
    return this.tallies.map((tally) => tally / (this.hands || 1));
  }
}
