// One shoe of the drill: cards come one at a time, and every so often the reader must bet or pass.

import { randomCard, sizeOf, without } from "./cards.js";
import { readCount } from "./counts.js";
import { chanceOffered, evOf, situationIn } from "./oracle.js";
import { drawn, offerOn } from "./shown.js";

const CARDS_BETWEEN_CALLS = 12;

export class Drill {
  calls = 0;
  mistakes = 0;
  cost = 0;
  ev = 0;
  situation = "";
  isOver = false;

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
    // Few rounds may have an offer, so where cards are shown, every round is given its chance.
    const most = oracle.kind === "shown" ? oracle.shortestRound + 1 - oracle.classOf.length : CARDS_BETWEEN_CALLS;
    this.between = Math.max(1, Math.min(most, Math.floor(this.toDeal / 8)));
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

  /**
   * Deals a card or, when a round is due, the cards that are shown. If those make an offer, a call is wanted.
   * @returns {{cards: number[], isAnOffer: boolean}}
   */
  next() {
    if (this.untilCall > 0) return { cards: [this.deal()], isAnOffer: false };
    const [{ oracle }, before] = [this, [...this.left]];
    const cards = oracle.kind === "shown" ? oracle.classOf.map(() => this.deal()) : [];
    const shown = oracle.kind === "shown" ? offerOn(oracle, cards)?.shown : [];
    if (!shown || this.random() >= chanceOffered(oracle, before, shown)) {
      [this.untilCall, this.isOver] = [Math.min(this.between, this.toDeal), !this.toDeal];
      return { cards, isAnOffer: false };
    }
    this.ev = evOf(oracle, before, shown) ?? 0;
    this.situation = situationIn(oracle, shown);
    this.left = without(before, drawn(shown));
    return { cards: shown, isAnOffer: true };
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
