import { VALUES } from "./rules.js";

/** @typedef {{below: (bound: number) => number}} Chance */

const SPARE_KING = 48; // lets a round that has run out finish, and be called void

const FEWEST_TO_DEAL = 14; // as in the engine: with fewer, a round might run out

/** @typedef {{cardsBehindCut: number, extraRound?: boolean, burn?: number}} Procedure */

/** @param {{decks: number, removed?: number[]}} game */
export const cardsOf = ({ decks, removed = [] }) =>
  Array.from({ length: 52 * decks }, (_, place) => place % 52).filter((card) => !removed.includes(card));

/** Each card is picked as it is drawn, so a shuffle costs nothing. */
export class Shoe {
  dealt = 0;
  stacked = 0;
  leftAtTheLastDeal = 0;
  counted = 0;
  countSoFar = 0;

  /**
   * @param {ArrayLike<number>} cards
   * @param {Chance} chance
   * @param {Procedure} procedure
   * @param {number[]} tags for each of the 52 cards
   */
  constructor(cards, chance, { cardsBehindCut, extraRound = false, burn = 0 } = { cardsBehindCut: 0 }, tags = []) {
    this.cards = Uint8Array.from(cards);
    this.chance = chance;
    this.cardsBehindCut = cardsBehindCut;
    this.extraRound = extraRound;
    this.burn = burn;
    this.tags = Float64Array.from(tags);
    this.shuffle();
  }

  get left() {
    return this.cards.length - this.dealt;
  }

  /** The sum of the tags of every card dealt, but for the burn. */
  get running() {
    for (const until = Math.min(this.dealt, this.cards.length); this.counted < until;)
      this.countSoFar += this.tags[this.cards[this.counted++]];
    return this.countSoFar;
  }

  get isSpent() {
    return (this.extraRound ? this.leftAtTheLastDeal : this.left) <= this.cardsBehindCut || this.left < FEWEST_TO_DEAL;
  }

  shuffle() {
    this.dealt = this.countSoFar = 0;
    while (this.dealt < this.burn) this.draw();
    this.counted = this.burn;
    this.leftAtTheLastDeal = this.left;
  }

  /**
   * After this and every later shuffle, cards of these values come first.
   * @param {number[]} values
   * @param {(number | undefined)[]} suits where they matter
   */
  stack(values, suits = []) {
    const { cards } = this;
    values.forEach((value, place) => {
      const from = cards.findIndex(
        (card, index) => index >= place && VALUES[card] === value && card % 4 === (suits[place] ?? card % 4),
      );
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
