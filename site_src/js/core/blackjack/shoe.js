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
  counted = 0;
  countSoFar = 0;

  /**
   * @param {number[]} cards
   * @param {Chance} chance
   */
  constructor(cards, chance) {
    this.cards = Uint8Array.from(cards);
    this.chance = chance;
  }

  get left() {
    return this.cards.length - this.dealt;
  }

  /** Hi-Lo's running count of every card dealt. */
  get running() {
    while (this.counted < this.dealt) this.countSoFar += HI_LO[this.cards[this.counted++]];
    return this.countSoFar;
  }

  shuffle() {
    this.dealt = this.counted = this.countSoFar = 0;
  }

  /**
   * After this and every later shuffle, cards of these values come first.
   * @param {number[]} values
   */
  stack(values) {
    const { cards } = this;
    values.forEach((value, place) => {
      const from = cards.findIndex((card, index) => index >= place && VALUES[card] === value);
      [cards[place], cards[from]] = [cards[from], cards[place]];
    });
    this.stacked = values.length;
    this.shuffle();
    return this;
  }

  draw() {
    const { cards, dealt } = this;
    this.dealt = dealt + 1;
    if (dealt >= cards.length) return SPARE_KING;
    const place = dealt < this.stacked ? dealt : dealt + this.chance.below(cards.length - dealt);
    const card = cards[place];
    cards[place] = cards[dealt];
    cards[dealt] = card;
    return card;
  }
}

/** Every card is put back at once, as in an infinite deck. */
export class EndlessShoe extends Shoe {
  draw() {
    return this.cards[this.dealt < this.stacked ? this.dealt++ : this.chance.below(this.cards.length)];
  }
}
