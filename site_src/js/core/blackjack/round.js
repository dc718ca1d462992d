// One seat's round of blackjack. Play, the simulator and the checks all go through it.

import { ACE, dealerDraws, Hand } from "./hand.js";

/** @import {Shoe} from "./shoe.js" */

/** @typedef {"stand" | "hit" | "double" | "split" | "surrender"} Action */

/**
 * As a bet file's [rules].
 * @typedef {object} Rules
 * @property {boolean} hit_soft_17
 * @property {"any" | "9-11" | "10-11"} double_on
 * @property {boolean} double_after_split
 * @property {number} max_hands
 * @property {boolean} resplit_aces
 * @property {boolean} late_surrender
 * @property {boolean} peek
 * @property {number} blackjack_pays
 */

/**
 * @param {Hand} dealer
 * @param {Shoe} shoe
 * @param {Rules} rules
 */
export function finishDealer(dealer, shoe, rules) {
  while (dealerDraws(dealer.hardTotal, dealer.hasAce, rules.hit_soft_17)) dealer.add(shoe.draw());
}

export class Round {
  /** @type {"waiting" | "insurance" | "playing" | "settled" | "void"} */
  phase = "waiting";
  dealer = new Hand();
  handCount = 0;
  turn = 0;
  insurance = 0;
  /** In first bets, with any insurance. */
  result = 0;

  /**
   * @param {Shoe} shoe
   * @param {Rules} rules
   */
  constructor(shoe, rules) {
    this.shoe = shoe;
    this.rules = rules;
    this.hands = Array.from({ length: rules.max_hands }, () => new Hand());
    this.hand = this.hands[0];
  }

  get isLive() {
    return this.phase === "playing" || this.phase === "insurance";
  }

  get hasNatural() {
    return this.handCount === 1 && this.hands[0].isTwoCard21;
  }

  deal() {
    const { dealer, shoe } = this;
    this.turn = this.insurance = this.result = 0;
    this.handCount = 1;
    this.hand = this.hands[0];
    this.hand.startWith(shoe.draw());
    dealer.startWith(shoe.draw());
    this.hand.add(shoe.draw());
    dealer.add(shoe.draw());
    this.phase = "insurance";
    if (dealer.firstValue !== ACE) this.insure(false);
  }

  /** @param {boolean} takesIt */
  insure(takesIt) {
    this.insurance = takesIt ? 0.5 : 0;
    this.phase = "playing";
    if (this.hasNatural || (this.rules.peek && this.dealer.isTwoCard21)) this.#settle(false);
  }

  /** @param {Action} action */
  may(action) {
    const { hand, handCount, rules } = this;
    if (this.phase !== "playing") return false;
    const isSplitAce = handCount > 1 && hand.firstValue === ACE;
    switch (action) {
      case "stand":
        return true;
      case "hit":
        return !isSplitAce;
      case "double":
        if (hand.size > 2 || isSplitAce || (handCount > 1 && !rules.double_after_split)) return false;
        return rules.double_on === "any" || (!hand.hasAce && hand.total <= 11 && hand.total >= (rules.double_on === "9-11" ? 9 : 10));
      case "split":
        return hand.isPair && handCount < rules.max_hands && (rules.resplit_aces || !isSplitAce);
      case "surrender":
        return rules.late_surrender && hand.size === 2 && handCount === 1;
    }
  }

  /** @param {Action} action one that `may` allows */
  play(action) {
    const { hand, shoe } = this;
    if (action === "hit") {
      hand.add(shoe.draw());
      if (hand.total < 21) return;
    } else if (action === "double") {
      hand.stake = 2;
      hand.add(shoe.draw());
    } else if (action === "split") {
      this.hands[this.handCount++].startWith(hand.held[1]);
      hand.startWith(hand.held[0]);
      if (this.#completeSplitHand()) return;
    }
    while (this.turn + 1 < this.handCount) {
      this.hand = this.hands[++this.turn];
      if (this.#completeSplitHand()) return;
    }
    this.#settle(action === "surrender");
  }

  /** Returns whether its second card leaves the hand a choice. */
  #completeSplitHand() {
    this.hand.add(this.shoe.draw());
    return this.hand.total < 21 && (this.may("hit") || this.may("split"));
  }

  /** @param {boolean} surrenders */
  #settle(surrenders) {
    const { dealer, hands, handCount, hasNatural } = this;
    const dealerNatural = dealer.isTwoCard21;
    let anyStands = false;
    for (let index = 0; index < handCount; index++) anyStands ||= hands[index].total <= 21;
    if (anyStands && !hasNatural && !surrenders) finishDealer(dealer, this.shoe, this.rules);

    this.result = this.insurance && this.insurance * (dealerNatural ? 2 : -1);
    for (let index = 0; index < handCount; index++) {
      const hand = hands[index];
      if (dealerNatural) hand.result = hasNatural ? 0 : -hand.stake;
      else if (hasNatural) hand.result = this.rules.blackjack_pays;
      else if (surrenders) hand.result = -0.5;
      else hand.result = hand.stake * (hand.total > 21 ? -1 : dealer.total > 21 ? 1 : Math.sign(hand.total - dealer.total));
      this.result += hand.result;
    }
    this.phase = this.shoe.left < 0 ? "void" : "settled";
    if (this.phase === "void") this.result = 0;
  }
}
