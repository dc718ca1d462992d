// One seat's round of blackjack. Play, the simulator and the checks all go through it.

import { ACE, EARLY_SURRENDER, FLAGS, Hand, NATURAL, playOf, SPLIT, TEN, VALUES } from "./rules.js";

/** @import {Action, Rules} from "./rules.js" */
/** @import {Shoe} from "./shoe.js" */

/** @typedef {Action | "insure" | "decline"} Choice the last turns down insurance, or an early surrender */
/** @typedef {{dealer_draws: boolean, player3: boolean}} Extras cards that a side bet needs dealt */

/** @type {(dealer: Hand, shoe: Shoe, rules: Rules) => void} */
export function finishDealer(dealer, shoe, rules) {
  while (rules.dealer.draws[dealer.state]) dealer.add(shoe.draw());
}

/** @type {(rules: Rules, up: number) => boolean} */
export const peeksUnder = (rules, up) => rules.peeks && !rules.showsBoth && (VALUES[up] === ACE || VALUES[up] === TEN);

export class Round {
  /** @type {"waiting" | "insurance" | "early surrender" | "playing" | "settled" | "void"} */
  phase = "waiting";
  column = 0;
  handCount = 0;
  turn = 0;
  insurance = 0;
  /** The flags of the plays that this round still offers. */
  open = 0;
  /** Where in the shoe the opening cards end. */
  opening = 0;
  /** In first bets, with any insurance. */
  result = 0;

  /**
   * @param {Shoe} shoe
   * @param {Rules} rules
   * @param {Extras} extras
   */
  constructor(shoe, rules, extras = { dealer_draws: false, player3: false }) {
    this.shoe = shoe;
    this.rules = rules;
    this.extras = extras;
    this.dealer = new Hand(rules.dealer);
    this.hands = Array.from({ length: rules.maxHands }, () => new Hand(rules.player));
    this.hand = this.hands[0];
  }

  get isLive() {
    return this.phase === "playing" || this.phase === "insurance" || this.phase === "early surrender";
  }

  /** The dealer's cards that have not been seen. */
  get hidden() {
    return this.isLive && !this.rules.showsBoth ? [this.dealer.held[1]] : [];
  }

  /** The values of those that the hands are played against. */
  get shown() {
    return this.dealer.held.slice(0, this.rules.showsBoth ? 2 : 1).map((card) => VALUES[card]);
  }

  get dealerHasNatural() {
    return this.rules.dealer.ending[this.dealer.state] === NATURAL;
  }

  /** The flags of the plays that this hand may make, once it comes to be played. */
  get allowed() {
    return this.rules.player.allowed[this.hand.state][this.column] & this.open;
  }

  deal() {
    const { dealer, rules, shoe } = this;
    this.turn = this.insurance = this.result = 0;
    this.handCount = 1;
    this.open = -1;
    this.hand = this.hands[0];
    this.hand.startWith(shoe.draw());
    dealer.startWith(shoe.draw());
    const shown = dealer.state;
    this.hand.add(shoe.draw());
    dealer.add(shoe.draw());
    this.column = rules.dealer.column[rules.showsBoth ? dealer.state : shown];
    this.opening = shoe.dealt;
    this.phase = "insurance";
    if (VALUES[dealer.held[0]] !== ACE || rules.showsBoth) this.insure(false);
  }

  /** @param {boolean} takesIt */
  insure(takesIt) {
    this.insurance = takesIt ? 0.5 : 0;
    if (this.allowed & EARLY_SURRENDER && peeksUnder(this.rules, this.dealer.held[0])) this.phase = "early surrender";
    else this.#peek();
  }

  #peek() {
    this.phase = "playing";
    if (!this.#hasAChoice || (this.rules.peeks && this.dealerHasNatural)) this.#settle();
  }

  get #hasAChoice() {
    return this.allowed !== 0 && !this.rules.player.stops[this.hand.state];
  }

  /** @param {Choice} choice */
  may(choice) {
    if (this.phase !== "playing") {
      return this.isLive && (choice === "decline" || choice === (this.phase === "insurance" ? "insure" : "surrender"));
    }
    return choice === "stand" || (choice !== "insure" && choice !== "decline" && (this.allowed & FLAGS[choice]) > 0);
  }

  /**
   * Returns the state of this hand once it has named a play, and that of the hand that a split would add.
   * @param {Action} action
   */
  after(action) {
    const { after, splitOff } = this.rules.player;
    return [after[this.hand.state][playOf(this.allowed & FLAGS[action])], splitOff[this.hand.state]];
  }

  /** @param {Choice} choice one that `may` allows */
  play(choice) {
    const { hand, shoe } = this;
    if (this.phase === "insurance" || choice === "insure") return this.insure(choice === "insure");
    if (choice === "decline") {
      this.open &= ~EARLY_SURRENDER;
      return this.#peek();
    }
    if (choice === "split") {
      const [own, other] = this.after(choice);
      this.hands[this.handCount++].startWith(hand.held[1], other);
      hand.startWith(hand.held[0], own);
      if (this.handCount === this.hands.length) this.open &= ~SPLIT;
    } else if (choice !== "hit" && choice !== "stand") [hand.state] = this.after(choice);
    if (choice !== "split") hand.drawnBy[hand.size - 2] = choice;
    for (let draws = choice !== "stand" && choice !== "surrender" && choice !== "rescue"; ; draws = true) {
      if (draws) this.hand.add(shoe.draw());
      if (draws && this.#hasAChoice) return;
      if (this.turn + 1 === this.handCount) return this.#settle();
      this.hand = this.hands[++this.turn];
    }
  }

  #settle() {
    const { dealer, extras, hands, handCount, rules, shoe } = this;
    let draws = extras.dealer_draws;
    for (let index = 0; index < handCount; index++) draws ||= rules.player.waits[hands[index].state] > 0;
    if (extras.player3 && shoe.dealt === this.opening) shoe.draw();
    if (draws) finishDealer(dealer, shoe, rules);

    this.result = this.insurance && this.insurance * (this.dealerHasNatural ? 2 : -1);
    for (let index = 0; index < handCount; index++) {
      this.result += hands[index].result = rules.player.pay[hands[index].state][rules.dealer.ending[dealer.state]];
    }
    this.phase = shoe.left < 0 ? "void" : "settled";
    if (this.phase === "void") this.result = 0;
  }
}
