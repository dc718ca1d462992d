// A round of blackjack. Play, the simulator and the checks all go through it.

import { ACE, EARLY_SURRENDER, FLAGS, Hand, MOST_HANDS, NATURAL, playOf, SPLIT, TEN, VALUES } from "./rules.js";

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
  /** @type {"waiting" | "insurance" | "early surrender" | "playing" | "settled"} */
  phase = "waiting";
  column = 0;
  /** The player's own, which are the first seats. */
  spots = 1;
  /** The player's hands come first, and then those of the other players, up to `allHands`. */
  handCount = 0;
  allHands = 0;
  turn = 0;
  insurance = 0;
  /** The flags of the plays that this round still offers. */
  open = 0;
  /** Where in the shoe the opening cards start and end, and where the dealer starts to draw. */
  start = 0;
  opening = 0;
  dealersTurn = 0;
  /** For each card after the opening ones, the state of the player's hand that took it, or else -1. */
  takers = new Int16Array(256);
  #spot = 0;
  #handsOfTheSpot = 0;
  #openToTheSpots = 0;
  /** In first bets, with any insurance. */
  result = 0;

  /**
   * @param {Shoe} shoe
   * @param {Rules} rules
   * @param {Extras} extras
   * @param {import("./strategy.js").Strategy[]} others how each of the other players plays
   */
  constructor(shoe, rules, extras = { dealer_draws: false, player3: false }, others = []) {
    this.others = others;
    this.shoe = shoe;
    this.rules = rules;
    this.extras = extras;
    this.dealer = new Hand(rules.dealer);
    this.hands = Array.from({ length: MOST_HANDS * rules.maxHands }, () => new Hand(rules.player));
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

  deal(spots = 1) {
    const { dealer, hands, rules, shoe } = this;
    const seats = (this.allHands = spots + this.others.length);
    this.insurance = this.result = this.turn = this.#spot = 0;
    this.spots = this.handCount = spots;
    this.#handsOfTheSpot = 1;
    this.open = this.#openToTheSpots = -1;
    this.hand = hands[0];
    this.start = shoe.dealt;
    for (let seat = 0; seat < seats; seat++) {
      hands[seat].startWith(shoe.draw());
      hands[seat].seat = seat;
    }
    dealer.startWith(shoe.draw());
    const shown = dealer.state;
    for (let seat = 0; seat < seats; seat++) hands[seat].add(shoe.draw());
    dealer.add(shoe.draw());
    this.column = rules.dealer.column[rules.showsBoth ? dealer.state : shown];
    this.opening = shoe.dealt;
    this.phase = "insurance";
    if (VALUES[dealer.held[0]] !== ACE || rules.showsBoth) this.insure(false);
  }

  /** @param {boolean} takesIt on every spot */
  insure(takesIt) {
    this.insurance = takesIt ? this.spots / 2 : 0;
    this.#askBeforeThePeek(peeksUnder(this.rules, this.dealer.held[0]) ? 0 : this.spots);
  }

  /** @param {number} from the first spot that has not been asked about an early surrender */
  #askBeforeThePeek(from) {
    for (this.turn = from; this.turn < this.spots; this.turn++) {
      this.hand = this.hands[this.turn];
      if (!(this.allowed & EARLY_SURRENDER)) continue;
      this.phase = "early surrender";
      this.#openToTheSpots = ~EARLY_SURRENDER;
      return;
    }
    this.phase = "playing";
    this.open = this.#openToTheSpots;
    this.hand = this.hands[(this.turn = 0)];
    if (this.rules.peeks && this.dealerHasNatural) this.#settle();
    else if (!this.#hasAChoice) this.#playOn();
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
    if (this.phase === "insurance" || choice === "insure") return this.insure(choice === "insure");
    if (this.phase === "early surrender" || choice === "decline") {
      if (choice === "surrender") this.#make(choice);
      return this.#askBeforeThePeek(this.turn + 1);
    }
    if (!this.#make(choice)) this.#playOn();
  }

  /**
   * @param {Action} action
   * @returns {boolean} whether the hand has another choice to make
   */
  #make(action) {
    const { hand } = this;
    if (action === "split") this.#split();
    else {
      if (action !== "hit" && action !== "stand") [hand.state] = this.after(action);
      hand.drawnBy[hand.size - 2] = action;
    }
    if (action === "stand" || action === "surrender" || action === "rescue") return false;
    this.#draw();
    return this.#hasAChoice;
  }

  /** The new hand is the last of its seat. */
  #split() {
    const { hand, hands } = this;
    const [[own, other], added] = [this.after("split"), hands[this.allHands]];
    let place = this.allHands++;
    for (; hands[place - 1].seat > hand.seat; place--) hands[place] = hands[place - 1];
    hands[place] = added;
    added.seat = hand.seat;
    added.startWith(hand.held[1], other);
    hand.startWith(hand.held[0], own);
    if (hand.seat < this.spots) this.handCount++;
    if (++this.#handsOfTheSpot === this.rules.maxHands) this.open &= ~SPLIT;
  }

  #draw() {
    this.takers[this.shoe.dealt - this.opening] = this.turn < this.handCount ? this.hand.state : -1;
    this.hand.add(this.shoe.draw());
  }

  /** Goes on to the player's next choice, or else plays the other seats and settles. */
  #playOn() {
    while (this.turn + 1 < this.allHands) {
      const { seat, size } = (this.hand = this.hands[++this.turn]);
      if (seat !== this.#spot) {
        this.#dealAnyThirdCard();
        [this.#spot, this.#handsOfTheSpot, this.open] = [seat, 1, seat < this.spots ? this.#openToTheSpots : -1];
      }
      if (size === 1) this.#draw();
      if (!this.#hasAChoice) continue;
      if (seat < this.spots) return;
      while (this.#make(/** @type {Action} */ (this.others[seat - this.spots].advice(this))));
    }
    this.#settle();
  }

  #dealAnyThirdCard() {
    if (!this.extras.player3 || this.shoe.dealt > this.opening) return;
    this.takers[0] = -1;
    this.shoe.draw();
  }

  #settle() {
    const { dealer, extras, hands, rules, shoe } = this;
    let draws = extras.dealer_draws;
    for (let index = 0; index < this.allHands; index++) draws ||= rules.player.waits[hands[index].state] > 0;
    this.#dealAnyThirdCard();
    this.dealersTurn = shoe.dealt;
    if (draws) finishDealer(dealer, shoe, rules);

    this.result = this.insurance && this.insurance * (this.dealerHasNatural ? 2 : -1);
    for (let index = 0; index < this.handCount; index++) {
      this.result += hands[index].result = rules.player.pay[hands[index].state][rules.dealer.ending[dealer.state]];
    }
    this.phase = "settled";
  }
}
