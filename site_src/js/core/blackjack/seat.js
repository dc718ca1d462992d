// A reader's seat at the table: their stakes, the shoe as they have seen it, and how well they follow their plan.

import { sizeOf } from "../cards.js";
import { noteMiss, noteRightPlay } from "./account.js";
import { byValue, dealerOdds } from "./dealer.js";
import { cellName, priceOf } from "./marking.js";
import { Counter, HALF_DECK } from "./plan.js";
import { FLAGS, MOST_HANDS, VALUES } from "./rules.js";

/** @import {Account} from "./account.js" */
/** @import {Choice} from "./round.js" */

/** @typedef {{bet: number, spots?: number, sideBets: boolean[]}} Stakes its bet is on each spot, and 0 watches the round */
/** @typedef {{cards: number[], from: number, until: number, stakes: Stakes, choices: Choice[], onFelt: number, rounds?: number}} Saved a shoe, and its last round */
/** @typedef {{advice: Choice, wish: Choice, isRight: boolean, count: number, share: number} & ReturnType<typeof priceOf>} Mark its cost is in chips, and also as a share of the bet */
/** @typedef {Required<Stakes> & {count: number, wish: number, leaves: boolean}} Planned its wish is the bet with chips enough */

/** @type {import("./rules.js").Action[]} */
const SOMETIMES_OPEN = ["double", "triple", "quadruple", "split", "surrender"];

export class Seat {
  /** @type {Stakes} */
  stakes = { bet: 0, sideBets: [] };
  /** @type {Choice[]} */
  choices = [];
  /** Chips that have left the account for the round in play. */
  onFelt = 0;

  /**
   * @param {import("./strategy.js").Game} game
   * @param {import("./plan.js").PlanData} plan
   * @param {Account} account
   * @param {import("./shoe.js").Chance} chance
   */
  constructor(game, plan, account, chance) {
    this.plan = plan;
    this.account = account;
    this.counter = new Counter(game, plan, chance);
    this.round = this.counter.round;
  }

  /** @returns {Saved | null} */
  get saved() {
    const { round, stakes, choices, onFelt } = this;
    const { cards, dealt, roundsDealt: rounds } = round.shoe;
    return round.phase === "waiting"
      ? null
      : { cards: [...cards], from: round.start, until: dealt, stakes, choices, onFelt, rounds };
  }

  /**
   * Deals the saved round again, and leaves the account as it is.
   * @param {Saved} saved
   * @returns {boolean} whether it was a round of this game
   */
  resume({ cards, from, until, stakes, choices, onFelt, rounds = 1 }) {
    const { round } = this;
    const { shoe } = round;
    if (Uint8Array.from(cards).sort().join() !== shoe.cards.slice().sort().join()) return false;
    Object.assign(shoe, { cards: Uint8Array.from(cards), dealt: from, stacked: until, roundsDealt: rounds - 1 });
    Object.assign(this, { stakes, choices, onFelt });
    if ((stakes.spots ?? 1) > this.mostSpots) return false;
    this.counter.deal(stakes.spots);
    const areAllowed = choices.every((choice) => round.may(choice) && (round.play(choice), true));
    shoe.stacked = 0;
    return areAllowed && shoe.dealt === until && stakes.sideBets.length === this.plan.sideBets.length;
  }

  get mostSpots() {
    return MOST_HANDS - this.round.others.length;
  }

  get #unseen() {
    const { shoe, hidden } = this.round;
    return [...shoe.cards.subarray(0, shoe.burn), ...shoe.cards.subarray(shoe.dealt), ...hidden];
  }

  /** The plan's own count comes first. Nobody knows the exact depth, so one by the nearest half deck is right too. */
  get #counts() {
    return [this.counter.count(), ...(this.plan.depthStep === 1 ? [this.counter.count(HALF_DECK)] : [])];
  }

  /** For the cards unseen now. */
  get odds() {
    const { shown, phase, rules } = this.round;
    const peeked = rules.peeks && phase === "playing";
    return { peeked, chances: dealerOdds(rules, shown, byValue(this.#unseen), { peeked }) };
  }

  /** @param {boolean[]} made */
  sideStakes(made) {
    return this.plan.sideBets.map(({ stake }, index) => (made[index] ? stake * this.plan.unit : 0));
  }

  /** What each side bet that was made has won, in chips, once the round is over. */
  get sideResults() {
    return this.sideStakes(this.stakes.sideBets).flatMap((stake, index) => {
      const { name, pays } = this.counter.settlers[index](this.round);
      return stake && this.round.phase === "settled"
        ? [{ bet: this.plan.sideBets[index].name, outcome: name, won: stake * pays }]
        : [];
    });
  }

  get won() {
    return this.stakes.bet * this.round.result + sizeOf(this.sideResults.map(({ won }) => won));
  }

  /**
   * The plan's stakes for the next round, as far as the chips go. There are none where any bet will do.
   * @returns {Planned[]} one for each way of judging the depth
   */
  get plannedStakes() {
    const { counter, plan } = this;
    const counts = this.round.shoe.isSpent ? [counter.countAtTheTop] : this.#counts;
    return (plan.bets.length ? counts : []).map((count) => {
      const [wish, { chips }] = [counter.betAt(count) * plan.unit, this.account];
      const spots = wish && chips >= counter.spotsAt(count) ? counter.spotsAt(count) : 1;
      const bet = wish * spots <= chips ? wish : Math.floor(chips / spots);
      const sideBets = plan.sideBets.map((_, index) => counter.makes(index, count));
      const canPay = bet * spots + sizeOf(this.sideStakes(sideBets)) <= this.account.chips;
      const leaves = counter.leavesAt(count);
      return { bet, spots, sideBets: sideBets.map((isMade) => isMade && canPay), count, wish, leaves };
    });
  }

  /**
   * @param {Stakes} stakes that the chips cover
   * @returns {(Planned & {cost: number}) | null} the plan's, if these were not, with the chips that the main bet gives up
   */
  deal(stakes) {
    const { account, counter, plannedStakes, round } = this;
    const { spots = 1 } = stakes;
    const isRight = plannedStakes.some(
      (each) =>
        !each.leaves &&
        Math.abs(each.bet - stakes.bet) < 0.005 &&
        each.spots === spots &&
        each.sideBets.join() === stakes.sideBets.join(),
    );
    account.bets += Math.min(1, plannedStakes.length);
    account.rightBets += Number(isRight);
    if (round.shoe.isSpent) round.shoe.shuffle();
    Object.assign(this, { stakes, choices: [] });
    counter.deal(spots);
    while (!stakes.bet && round.isLive) this.#play(counter.strategy.advice(round, counter.count()));
    this.#account();
    const [planned] = plannedStakes;
    if (isRight || !planned) return null;
    const cost =
      ((planned.leaves ? 0 : planned.bet * planned.spots) - stakes.bet * spots) * counter.edgeAt(planned.count);
    account.cost += Math.max(0, cost);
    return { ...planned, cost };
  }

  /**
   * For a fresh shoe, between rounds. It is marked as a bet is.
   * @returns {Planned | null} the plan's stakes, if it would have stayed
   */
  leave() {
    const { account, plannedStakes, round } = this;
    const isRight = plannedStakes.some(({ leaves }) => leaves);
    account.bets++;
    account.rightBets += Number(isRight);
    round.shoe.shuffle();
    round.phase = "waiting";
    return isRight ? null : plannedStakes[0];
  }

  /** @param {Choice} choice */
  #canPayFor(choice) {
    const { account, round, stakes } = this;
    if (choice === "insure" || choice === "decline")
      return choice === "decline" || account.chips >= (stakes.bet * round.spots) / 2;
    const [{ loses }, [own, other]] = [round.rules.player, round.after(choice)];
    return account.chips >= stakes.bet * (choice === "split" ? loses[other] : loses[own] - loses[round.hand.state]);
  }

  /** @param {Choice} choice */
  may(choice) {
    return this.round.may(choice) && this.#canPayFor(choice);
  }

  /** The round, with only the plays that the chips left can pay for. */
  get turn() {
    const { hand, column, phase, allowed } = this.round;
    const tooDear = sizeOf(SOMETIMES_OPEN.filter((action) => !this.#canPayFor(action)).map((action) => FLAGS[action]));
    return { hand, column, phase, allowed: allowed & ~tooDear };
  }

  /** @param {number} count */
  #adviceAt(count) {
    const advice = this.counter.strategy.advice(this.turn, count);
    return this.may(advice) ? advice : "decline";
  }

  /** The plan's play, and what it would be with chips enough. */
  get hint() {
    const count = this.counter.count();
    return { count, advice: this.#adviceAt(count), wish: this.counter.strategy.advice(this.round, count) };
  }

  /**
   * A choice that leaves the plan, but is better for these very cards, is not marked wrong.
   * @param {Choice} choice one that `may` allows
   * @returns {Mark}
   */
  choose(choice) {
    const { account, counter, round, stakes } = this;
    const [count] = this.#counts;
    const advice = this.#counts.some((each) => this.#adviceAt(each) === choice) ? choice : this.#adviceAt(count);
    const { cost, by } =
      advice === choice ? { cost: 0, by: null } : priceOf(counter.strategy, round, this.#unseen, advice, choice);
    const isRight = advice === choice || cost < 0;
    const { turn, hint } = this;
    const cell = cellName(counter.strategy, turn);
    if (advice === choice) noteRightPlay(account, cell, choice);
    if (!isRight) {
      const barred = SOMETIMES_OPEN.filter((action) => !(turn.allowed & FLAGS[action]));
      const [{ cards }, [up, hole = null]] = [round.hand, round.shown];
      const held = {
        values: cards.map((card) => VALUES[card]),
        suits: cards.map((card) => card % 4),
        isFree: !round.rules.player.loses[round.hand.state],
        drawnBy: round.hand.drawnBy.slice(0, cards.length - 2),
      };
      noteMiss(account, cell, { ...held, up, hole, missed: advice, barred, plan: this.plan.name, count });
    }
    account.decisions++;
    account.matches += Number(isRight);
    const staked = stakes.bet * (round.phase === "insurance" ? round.spots : 1);
    account.cost += Math.max(0, cost * staked);
    this.#play(choice);
    this.#account();
    return { advice, wish: hint.wish, isRight, count, cost: cost * staked, share: cost, by };
  }

  /**
   * @param {number} running as the reader has it
   * @returns {boolean} whether it is right
   */
  checkCount(running) {
    const isRight = Math.abs(running - this.counter.running) < 0.005;
    this.account.counts++;
    this.account.rightCounts += Number(isRight);
    return isRight;
  }

  /** @param {Choice} choice */
  #play(choice) {
    this.choices.push(choice);
    this.round.play(choice);
  }

  /** Chips leave the account as they are staked, so that no way of leaving the table brings them back. */
  #account() {
    const { account, round, stakes } = this;
    const units = sizeOf([
      round.insurance,
      ...round.hands.slice(0, round.handCount).map(({ state }) => round.rules.player.loses[state]),
    ]);
    const onFelt = round.isLive ? stakes.bet * units + sizeOf(this.sideStakes(stakes.sideBets)) : 0;
    const chips = account.chips + this.onFelt - onFelt + (round.isLive ? 0 : this.won);
    account.chips = Math.max(0, Math.round(100 * chips) / 100);
    account.rounds += Number(!round.isLive && stakes.bet > 0);
    this.onFelt = onFelt;
  }
}
