// A reader's seat at the table: chips, the shoe as they have seen it, and how well they play.

import { sizeOf } from "../cards.js";
import { byValue, dealerOdds } from "./dealer.js";
import { TEN } from "./hand.js";
import { decksByEye, HI_LO, trueCount } from "./hi-lo.js";
import { Round } from "./round.js";
import { Shoe, wholeDecks } from "./shoe.js";
import { Strategy } from "./strategy.js";

/** @typedef {import("./round.js").Action | "insure" | "decline"} Choice */

/** What the browser keeps between visits. A later format must go on reading this one. */
export const NEW_ACCOUNT = Object.freeze({ format: 1, chips: 1000, rounds: 0, decisions: 0, matches: 0, cost: 0 });

/** @typedef {Record<keyof typeof NEW_ACCOUNT, number>} Account */

/**
 * @param {any} stored
 * @returns {Account}
 */
export function accountFrom(stored) {
  const isWhole = Object.keys(NEW_ACCOUNT).every((key) => Number.isFinite(stored?.[key]) && stored[key] >= 0);
  return { ...(isWhole ? stored : NEW_ACCOUNT) };
}

export class Seat {
  bet = 0;

  /**
   * @param {import("./strategy.js").Game} game
   * @param {Account} account its chips change only when a round is settled
   * @param {import("./shoe.js").Chance} chance
   */
  constructor(game, account, chance) {
    this.game = game;
    this.account = account;
    this.strategy = new Strategy(game);
    this.round = new Round(new Shoe(wholeDecks(game.decks), chance), game.rules);
  }

  /** Those that are not on the felt. */
  get chips() {
    const { hands, handCount, insurance, isLive } = this.round;
    return this.account.chips - (isLive ? this.bet * sizeOf([insurance, ...hands.slice(0, handCount).map((hand) => hand.stake)]) : 0);
  }

  get mustShuffle() {
    return this.round.shoe.left <= this.game.cardsBehindCut;
  }

  get #unseen() {
    const { shoe, dealer, isLive } = this.round;
    return [...shoe.cards.subarray(shoe.dealt), ...(isLive ? [dealer.held[1]] : [])];
  }

  get count() {
    const unseen = this.#unseen;
    const running = 0 - sizeOf(unseen.map((card) => HI_LO[card]));
    return { running, decks: decksByEye(unseen.length), trueCount: trueCount(running, unseen.length) };
  }

  /** For the cards unseen now. The dealer peeks once insurance is settled. */
  get odds() {
    const { dealer, phase, rules } = this.round;
    const peeked = rules.peek && phase !== "insurance";
    return { peeked, chances: dealerOdds(dealer.firstValue, byValue(this.#unseen), { hitSoft17: rules.hit_soft_17, peeked }) };
  }

  /** @param {number} bet */
  deal(bet) {
    if (this.mustShuffle) this.round.shoe.shuffle();
    this.bet = bet;
    this.round.deal();
    this.#payIfOver();
  }

  /** @param {Choice} choice */
  may(choice) {
    if (choice === "insure" || choice === "decline") return this.round.phase === "insurance" && (choice === "decline" || this.chips >= this.bet / 2);
    return this.round.may(choice) && (this.chips >= this.bet || (choice !== "double" && choice !== "split"));
  }

  /** Basic strategy, among the plays that the chips left can pay for. */
  get #affordable() {
    const { hand, dealer } = this.round;
    return { hand, dealer, may: (/** @type {Choice} */ choice) => this.may(choice) };
  }

  /** @returns {Choice} */
  get hint() {
    return this.round.phase === "insurance" ? "decline" : this.strategy.advice(this.#affordable);
  }

  /**
   * @param {Choice} choice one that `may` allows
   * @returns {{hint: Choice, cost: number}} the cost is the EV given up, in chips
   */
  choose(choice) {
    const { account, hint, round } = this;
    const isInsurance = choice === "insure" || choice === "decline";
    const cost = this.bet * (isInsurance ? Number(choice === "insure") * this.#costOfInsurance : this.strategy.costOf(this.#affordable, choice));
    account.decisions++;
    account.matches += Number(choice === hint);
    account.cost += cost;
    if (isInsurance) round.insure(choice === "insure");
    else round.play(choice);
    this.#payIfOver();
    return { hint, cost };
  }

  /** Half a bet at 2 to 1, from a fresh shoe, as the chart's EVs are. */
  get #costOfInsurance() {
    const { cards } = this.round.shoe;
    return (1 - (3 * byValue(cards)[TEN]) / (cards.length - 1)) / 2;
  }

  #payIfOver() {
    if (this.round.isLive) return;
    this.account.chips = Math.max(0, this.account.chips + this.bet * this.round.result); // two tabs may stake the same chips
    this.account.rounds++;
  }
}
