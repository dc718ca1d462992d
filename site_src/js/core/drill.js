// One shoe of the drill: cards come one at a time, and every so often the reader must bet or pass.

import { randomCard, sizeOf, without } from "./cards.js";
import { readCount } from "./counts.js";
import { dealOffer, evOf, situationIn } from "./oracle.js";
import { drawn } from "./shown.js";

const CARDS_BETWEEN_CALLS = 12;

export class Drill {
  calls = 0;
  mistakes = 0;
  cost = 0;
  ev = 0;
  situation = "";

  /**
   * @param {{shoe: number[], cardsBehindCut: number}} table
   * @param {import("./counts.js").CountCard} card
   * @param {import("./oracle.js").Oracle} oracle
   * @param {() => number} random
   */
  constructor({ shoe, cardsBehindCut }, card, oracle, random = Math.random) {
    this.fresh = shoe;
    this.left = [...shoe];
    this.card = card;
    this.oracle = oracle;
    this.random = random;
    this.fewestCards = Math.max(cardsBehindCut + 1, oracle.cardsNeeded);
    this.between = Math.max(1, Math.min(CARDS_BETWEEN_CALLS, Math.floor(this.toDeal / 8)));
    this.untilCall = Math.min(this.between, this.toDeal);
  }

  get toDeal() {
    return Math.max(0, sizeOf(this.left) - this.fewestCards);
  }

  /** Good rounds come late, so a reader may start there, with the count given. */
  skipAhead() {
    for (let cards = Math.floor(0.7 * this.toDeal); cards > 0; cards--) this.deal();
    this.untilCall = Math.min(this.between, this.toDeal);
  }

  deal() {
    const card = randomCard(this.left, this.random);
    this.left[card]--;
    this.untilCall--;
    return card;
  }

  /** Readies a call, and gives the cards shown for it. Null if the cards left allow no offer. */
  offer() {
    const shown = dealOffer(this.oracle, this.left, [], this.random);
    if (!shown) return null;
    this.ev = evOf(this.oracle, this.left, shown) ?? 0;
    this.situation = situationIn(this.oracle, shown);
    this.left = without(this.left, drawn(shown));
    return shown;
  }

  /**
   * Answers the last offer. The cost is the EV given up against the card's own call.
   * It is below zero when the card was the one in error.
   * @param {boolean} bets
   */
  call(bets) {
    const cardBets = readCount(this.card, this.fresh, this.left, this.situation).bets;
    const ev = this.ev;
    const cost = (Number(cardBets) - Number(bets)) * ev;
    this.calls++;
    this.mistakes += Number(bets !== cardBets);
    this.cost += cost;
    this.untilCall = Math.min(this.between, this.toDeal);
    return { cardBets, ev, cost };
  }
}
