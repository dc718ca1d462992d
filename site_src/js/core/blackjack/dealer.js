// How the dealer's hand ends: exactly, and by dealing it.

import { sizeOf } from "../cards.js";
import { ACE, bestTotal, dealerDraws, Hand, TEN, VALUES } from "./hand.js";
import { finishDealer } from "./round.js";
import { cardsOf, EndlessShoe, Shoe } from "./shoe.js";

/** @import {Rules} from "./round.js" */

export const ENDINGS = ["17", "18", "19", "20", "21", "Natural", "Bust"];
export const NATURAL = 5;
export const BUST = 6;

/**
 * @param {number} total
 * @param {number} cards
 */
const endingOf = (total, cards) => (total > 21 ? BUST : total === 21 && cards === 2 ? NATURAL : total - 17);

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
 * @param {number} up
 * @param {number[]} unseen by value, without the up card
 * @param {{hitSoft17: boolean, peeked: boolean, isEndless?: boolean}} options a dealer who has peeked has no natural
 * @returns {number[]} the chance of each of ENDINGS
 */
export function dealerOdds(up, unseen, { hitSoft17, peeked, isEndless = false }) {
  const [left, odds, used] = [[...unseen], ENDINGS.map(() => 0), isEndless ? 0 : 1];
  /** @type {(hardTotal: number, hasAce: boolean, cards: number, size: number, chance: number) => void} */
  const draw = (hardTotal, hasAce, cards, size, chance) => {
    if (!dealerDraws(hardTotal, hasAce, hitSoft17)) {
      odds[endingOf(bestTotal(hardTotal, hasAce), cards)] += chance;
      return;
    }
    for (let value = ACE; value <= TEN; value++) {
      const count = left[value];
      left[value] -= used;
      if (count) draw(hardTotal + value, hasAce || value === ACE, cards + 1, size - used, (chance * count) / size);
      left[value] = count;
    }
  };
  draw(up, up === ACE, 1, sizeOf(left), 1);
  if (peeked) odds[NATURAL] = 0;
  const whole = sizeOf(odds) || 1;
  return odds.map((chance) => chance / whole);
}

/**
 * @param {number} total 21 or less, and not a natural
 * @param {number[]} odds
 */
export const evOfStanding = (total, odds) =>
  odds.reduce(
    (ev, chance, ending) =>
      ev + chance * (ending === BUST ? 1 : ending === NATURAL ? -1 : Math.sign(total - 17 - ending)),
    0,
  );

/** Deals the dealer's hand over and over, from a fresh shoe each time. */
export class Lab {
  hand = new Hand();
  tallies = ENDINGS.map(() => 0);
  hands = 0;

  /**
   * @param {{decks: number, removed?: number[], rules: Rules}} game
   * @param {{up: number, peeked: boolean, isEndless: boolean}} setup
   * @param {import("./shoe.js").Chance} chance
   */
  constructor(game, setup, chance) {
    this.rules = game.rules;
    this.setup = setup;
    this.shoe = new (setup.isEndless ? EndlessShoe : Shoe)(cardsOf(game), chance).stack([setup.up]);
  }

  /** @param {boolean} hitSoft17 */
  exact(hitSoft17 = this.rules.hit_soft_17) {
    const { up, peeked, isEndless } = this.setup;
    return dealerOdds(up, byValue(this.shoe.cards.subarray(isEndless ? 0 : 1)), { hitSoft17, peeked, isEndless });
  }

  /** @param {number} hands */
  run(hands) {
    const { hand, shoe } = this;
    for (const until = this.hands + hands; this.hands < until;) {
      shoe.shuffle();
      hand.startWith(shoe.draw());
      finishDealer(hand, shoe, this.rules);
      if (this.setup.peeked && hand.isTwoCard21) continue;
      this.tallies[endingOf(hand.total, hand.size)]++;
      this.hands++;
    }
  }

  get measured() {
    return this.tallies.map((tally) => tally / (this.hands || 1));
  }
}
