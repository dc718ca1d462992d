// One seat's round of blackjack. Play, the simulator and the checks all go through it.

import { ACE, dealerDraws, Hand, TEN } from "./hand.js";

/** @import {Shoe} from "./shoe.js" */

/** @typedef {"stand" | "hit" | "double" | "split" | "surrender"} Action */

/** @typedef {Action | "insure" | "decline"} Choice the last turns down insurance, or an early surrender */
/** @typedef {{dealerAlwaysDraws: boolean, dealsAThird: boolean}} Extras cards that a side bet needs dealt */

/**
 * As a bet file's [rules].
 * @typedef {object} Rules
 * @property {boolean} hit_soft_17
 * @property {"any" | "9-11" | "10-11"} double_on
 * @property {boolean} double_after_split
 * @property {number} max_hands
 * @property {boolean} resplit_aces
 * @property {boolean} hit_split_aces
 * @property {boolean} late_surrender
 * @property {"ten" | "any" | null} early_surrender
 * @property {number | null} charlie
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
  /** @type {"waiting" | "insurance" | "early surrender" | "playing" | "settled" | "void"} */
  phase = "waiting";
  dealer = new Hand();
  handCount = 0;
  turn = 0;
  insurance = 0;
  /** Where in the shoe the opening cards end. */
  opening = 0;
  /** In first bets, with any insurance. */
  result = 0;

  /**
   * @param {Shoe} shoe
   * @param {Rules} rules
   * @param {Extras} extras
   */
  constructor(shoe, rules, extras = { dealerAlwaysDraws: false, dealsAThird: false }) {
    this.shoe = shoe;
    this.rules = rules;
    this.extras = extras;
    this.charlie = rules.charlie ?? 99;
    this.hands = Array.from({ length: rules.max_hands }, () => new Hand());
    this.hand = this.hands[0];
  }

  get isLive() {
    return this.phase === "playing" || this.phase === "insurance" || this.phase === "early surrender";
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
    this.opening = shoe.dealt;
    this.phase = "insurance";
    if (dealer.firstValue !== ACE) this.insure(false);
  }

  /** Whether a surrender would lose only half the bet to a natural. */
  get surrendersEarly() {
    const early = this.rules.early_surrender;
    return early === "any" || (early === "ten" && this.dealer.firstValue !== ACE);
  }

  /** Whether an early surrender must be made now, or never. */
  get #asksBeforeThePeek() {
    return (
      this.surrendersEarly && this.rules.peek && (this.dealer.firstValue === ACE || this.dealer.firstValue === TEN)
    );
  }

  /** @param {boolean} takesIt */
  insure(takesIt) {
    this.insurance = takesIt ? 0.5 : 0;
    if (this.rules.early_surrender && this.#asksBeforeThePeek && !this.hasNatural) this.phase = "early surrender";
    else this.#peek();
  }

  #peek() {
    this.phase = "playing";
    if (this.hasNatural || (this.rules.peek && this.dealer.isTwoCard21)) this.#settle(false);
  }

  /**
   * For this hand, once it comes to be played.
   * @param {Action} action
   */
  allows(action) {
    const { hand, handCount, rules } = this;
    const isSplitAce = handCount > 1 && hand.firstValue === ACE;
    const mayDraw = !isSplitAce || rules.hit_split_aces;
    switch (action) {
      case "stand":
        return true;
      case "hit":
        return mayDraw;
      case "double":
        if (hand.size > 2 || !mayDraw || (handCount > 1 && !rules.double_after_split)) return false;
        return (
          rules.double_on === "any" ||
          (!hand.hasAce && hand.total <= 11 && hand.total >= (rules.double_on === "9-11" ? 9 : 10))
        );
      case "split":
        return hand.isPair && handCount < rules.max_hands && (rules.resplit_aces || !isSplitAce);
      case "surrender":
        return (
          hand.size === 2 &&
          handCount === 1 &&
          (rules.late_surrender || (this.surrendersEarly && !this.#asksBeforeThePeek))
        );
    }
  }

  /** @param {Choice} choice */
  may(choice) {
    if (this.phase === "playing") return choice !== "insure" && choice !== "decline" && this.allows(choice);
    return this.isLive && (choice === "decline" || choice === (this.phase === "insurance" ? "insure" : "surrender"));
  }

  /** @param {Choice} choice one that `may` allows */
  play(choice) {
    const { hand, shoe } = this;
    if (this.phase === "insurance") return this.insure(choice === "insure");
    if (choice === "decline") return this.#peek();
    if (choice === "hit") {
      hand.add(shoe.draw());
      // Near a Charlie, another card can be worth more than a soft 21.
      if (hand.size < this.charlie && (hand.total < 21 || (hand.isSoft && hand.size >= this.charlie - 2))) return;
    } else if (choice === "double") {
      hand.stake = 2;
      hand.add(shoe.draw());
    } else if (choice === "split") {
      this.hands[this.handCount++].startWith(hand.held[1]);
      hand.startWith(hand.held[0]);
      if (this.#completeSplitHand()) return;
    }
    while (this.turn + 1 < this.handCount) {
      this.hand = this.hands[++this.turn];
      if (this.#completeSplitHand()) return;
    }
    this.#settle(choice === "surrender");
  }

  /** Returns whether its second card leaves the hand a choice. */
  #completeSplitHand() {
    this.hand.add(this.shoe.draw());
    return this.hand.total < 21 && (this.allows("hit") || this.allows("split"));
  }

  /** @param {boolean} surrenders */
  #settle(surrenders) {
    const { charlie, dealer, extras, hands, handCount, hasNatural, shoe } = this;
    const dealerNatural = dealer.isTwoCard21;
    let anyStands = false;
    for (let index = 0; index < handCount; index++)
      anyStands ||= hands[index].total <= 21 && hands[index].size < charlie;
    if (extras.dealsAThird && shoe.dealt === this.opening) shoe.draw();
    if (extras.dealerAlwaysDraws || (anyStands && !hasNatural && !surrenders)) finishDealer(dealer, shoe, this.rules);

    const isEarly = surrenders && this.surrendersEarly;
    this.result = this.insurance && this.insurance * (dealerNatural ? 2 : -1);
    for (let index = 0; index < handCount; index++) {
      const hand = hands[index];
      if (dealerNatural && !isEarly) hand.result = hasNatural ? 0 : -hand.stake;
      else if (hasNatural) hand.result = this.rules.blackjack_pays;
      else if (surrenders) hand.result = -0.5;
      else
        hand.result =
          hand.stake *
          (hand.total > 21 ? -1 : dealer.total > 21 || hand.size >= charlie ? 1 : Math.sign(hand.total - dealer.total));
      this.result += hand.result;
    }
    this.phase = shoe.left < 0 ? "void" : "settled";
    if (this.phase === "void") this.result = 0;
  }
}
