import { ACE, VALUES } from "./rules.js";

/** @typedef {{below: (bound: number) => number}} Chance */

/** @typedef {{cardsBehindCut: number, extraRound?: boolean, burn?: number, rounds?: number | null, seats?: number}} Procedure */

/**
 * As in the engine: with fewer, a round of one spot might run out.
 * @param {number} seats
 */
export const fewestToDeal = (seats) => 12 + 2 * seats;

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
  acesSoFar = 0;
  roundsDealt = 0;
  /** By a player who has gone to look for a fresh one. */
  isLeft = false;

  /**
   * @param {ArrayLike<number>} cards
   * @param {Chance} chance
   * @param {Procedure} procedure
   * @param {number[]} tags for each of the 52 cards
   */
  constructor(
    cards,
    chance,
    { cardsBehindCut, extraRound = false, burn = 0, rounds = null, seats = 1 } = { cardsBehindCut: 0 },
    tags = [],
  ) {
    this.cards = Uint8Array.from(cards);
    this.chance = chance;
    this.cardsBehindCut = cardsBehindCut;
    this.extraRound = extraRound;
    this.burn = burn;
    this.rounds = rounds ?? Infinity;
    this.fewestToDeal = fewestToDeal(seats);
    this.aces = this.cards.filter((card) => VALUES[card] === ACE).length;
    this.tags = Float64Array.from(tags);
    this.shuffle();
  }

  get left() {
    return this.cards.length - this.dealt;
  }

  /** The sum of the tags of every card dealt, but for the burn. */
  get running() {
    this.#countOn();
    return this.countSoFar;
  }

  get acesUnseen() {
    this.#countOn();
    return this.aces - this.acesSoFar;
  }

  #countOn() {
    for (const until = Math.min(this.dealt, this.cards.length); this.counted < until; this.counted++) {
      this.countSoFar += this.tags[this.cards[this.counted]];
      this.acesSoFar += Number(VALUES[this.cards[this.counted]] === ACE);
    }
  }

  get isSpent() {
    const isPastTheCut = (this.extraRound ? this.leftAtTheLastDeal : this.left) <= this.cardsBehindCut;
    return isPastTheCut || this.isLeft || this.roundsDealt >= this.rounds || this.left < this.fewestToDeal;
  }

  shuffle() {
    this.dealt = this.countSoFar = this.acesSoFar = this.roundsDealt = 0;
    this.isLeft = false;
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
    if (dealt >= cards.length) return cards[dealt % cards.length]; // a round is finished from the discards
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
