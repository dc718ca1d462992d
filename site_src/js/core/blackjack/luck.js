// A card's luck is what the hand is worth once it has come, less the mean of that over the cards still undealt.
// It averages zero, so a result less its luck estimates the EV. blackjack/dealing/counter.py explains the hole card.

import { VALUES } from "./rules.js";
import { barredUnder, worthOf } from "./worth.js";

/** @import {Round} from "./round.js" */

export class Luck {
  /** The cards of each value that are not yet accounted for, and their number. */
  #left = new Float64Array(10);
  #cards = 0;
  #whole = new Float64Array(10);
  #next = -1; // where the next round of this shoe starts

  /**
   * @param {import("./strategy.js").Game} game
   * @param {Round} round at a table with no burn
   */
  constructor(game, round) {
    this.worth = worthOf(game);
    this.round = round;
    for (const card of round.shoe.cards) this.#whole[VALUES[card] - 1]++;
  }

  /** @param {number} place in the shoe */
  #valueAt(place) {
    return VALUES[this.round.shoe.cards[place]] - 1;
  }

  /** @param {number} value */
  #take(value) {
    this.#left[value]--;
    this.#cards--;
    return value;
  }

  /** @param {Float64Array} worth */
  #ofAll(worth) {
    let sum = 0;
    for (let value = 0; value < 10; value++) sum += worth[value] * this.#left[value];
    return sum;
  }

  /**
   * @param {Float64Array} worth
   * @param {number} value
   */
  #ofACard(worth, value) {
    return worth[value] - this.#ofAll(worth) / this.#cards;
  }

  /**
   * The hole card is any of those left that makes no natural.
   * @param {Float64Array} worth
   * @param {number} ofAll
   * @param {number} barred
   */
  #usualHole(worth, ofAll, barred) {
    const cards = barred < 0 ? 0 : this.#left[barred];
    return (ofAll - (cards && worth[barred] * cards)) / (this.#cards - cards);
  }

  /** It must be asked of every round in turn, once it is settled. The luck is for one unit on each spot. */
  ofTheRound() {
    const { round, worth } = this;
    const { start, opening, dealersTurn, hands, handCount, rules, shoe } = round;
    if (start !== this.#next) {
      this.#left.set(this.#whole);
      this.#cards = shoe.cards.length;
    }
    this.#next = shoe.dealt;
    const [up, hole] = [VALUES[round.dealer.held[0]] - 1, VALUES[round.dealer.held[1]] - 1];
    const [barred, end] = [barredUnder(up), Math.min(shoe.dealt, shoe.cards.length)];
    let luck = this.#ofTheOpening(up, hole === barred ? 1 : 0, barred);
    if (hole === barred) {
      for (let place = opening - 1; place < end; place++) this.#take(this.#valueAt(place));
      return luck;
    }

    for (let place = opening; place < Math.min(dealersTurn, end); place++) {
      const [state, value] = [round.takers[place - opening], this.#valueAt(place)];
      if (state >= 0) {
        const drawn = worth.drawn(up, state);
        const ofAll = this.#ofAll(drawn);
        luck += drawn[value] - (ofAll - this.#usualHole(drawn, ofAll, barred)) / (this.#cards - 1);
      }
      this.#take(value);
    }
    let dealers = rules.dealer.next[0][up];
    for (let index = 0; index < handCount; index++) {
      const against = worth.dealer(hands[index].state, dealers);
      luck += against[hole] - this.#usualHole(against, this.#ofAll(against), barred);
    }
    dealers = rules.dealer.next[dealers][this.#take(hole)];
    for (let place = dealersTurn; place < end; place++) {
      const value = this.#valueAt(place);
      for (let index = 0; index < handCount; index++)
        luck += this.#ofACard(worth.dealer(hands[index].state, dealers), value);
      dealers = rules.dealer.next[dealers][this.#take(value)];
    }
    return luck;
  }

  /**
   * Takes the face-up cards in the order that they were dealt, and then whether the dealer has a natural.
   * @param {number} up
   * @param {number} isNatural
   * @param {number} barred
   */
  #ofTheOpening(up, isNatural, barred) {
    const { worth } = this;
    const { start, opening, spots, insurance } = this.round;
    const seats = (opening - start) / 2 - 1;
    let [luck, ofANatural] = [0, 3 * insurance];
    for (let seat = 0; seat < seats; seat++) {
      if (seat < spots) luck += this.#ofACard(worth.first, this.#valueAt(start + seat));
      this.#take(this.#valueAt(start + seat));
    }
    for (let seat = 0; seat < spots; seat++) luck += this.#ofACard(worth.up[this.#valueAt(start + seat)], up);
    this.#take(up);
    for (let seat = 0; seat < seats; seat++) {
      const [first, second] = [this.#valueAt(start + seat), this.#valueAt(start + seats + 1 + seat)];
      if (seat < spots) {
        luck += this.#ofACard(worth.second(first, up), second);
        ofANatural += worth.natural(first, up)[second];
      }
      this.#take(second);
    }
    return barred < 0 ? luck : luck + ofANatural * (isNatural - this.#left[barred] / this.#cards);
  }
}
