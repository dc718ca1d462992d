import { VALUES } from "./hand.js";
import { HI_LO } from "./hi-lo.js";

/** @typedef {{below: (bound: number) => number}} Chance */

const SPARE_KING = 48; // lets a round that has run out finish, and be called void

/** @param {number} decks */
export const wholeDecks = (decks) => Array.from({ length: 52 * decks }, (_, place) => place % 52);

/** Each card is picked as it is drawn, so a shuffle costs nothing. */
export class Shoe {
  dealt = 0;
  stacked = 0;
  running = 0;

  /**
   * @param {number[]} cards
   * @param {Chance} chance
   * @param {boolean} isEndless every card is put back at once, as in an infinite deck
   */
  constructor(cards, chance, isEndless = false) {
    this.cards = Uint8Array.from(cards);
    this.chance = chance;
    this.isEndless = isEndless;
  }

  get left() {
    return this.cards.length - this.dealt;
  }

  shuffle() {
    this.dealt = this.running = 0;
  }

  /**
   * After this and every later shuffle, cards of these values come first.
   * @param {number[]} values
   */
  stack(values) {
    values.forEach((value, place) => this.#swap(place, this.cards.findIndex((card, index) => index >= place && VALUES[card] === value)));
    this.stacked = values.length;
    this.shuffle();
    return this;
  }

  draw() {
    const { cards, dealt } = this;
    if (dealt >= this.stacked && this.isEndless) return cards[this.chance.below(cards.length)];
    this.dealt++;
    if (dealt >= cards.length) return SPARE_KING;
    if (dealt >= this.stacked) this.#swap(dealt, dealt + this.chance.below(cards.length - dealt));
    this.running += HI_LO[cards[dealt]];
    return cards[dealt];
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    const card = this.cards[one];
    this.cards[one] = this.cards[other];
    this.cards[other] = card;
  }
}
