import { Random } from "../random.js";
import { layoutOf } from "./layout.js";
import { Counter } from "./plan.js";

/** A plan, shoe after shoe. A hand is one round dealt, however it is split, and even if it is only watched. */
export class Simulation {
  hands = 0;
  won = 0;
  lost = 0;
  bet = 1;
  // Sums over the hands, of first bets and of results.
  staked = 0;
  net = 0;
  stakedSquares = 0;
  netSquares = 0;
  products = 0;

  /**
   * @param {import("./strategy.js").Game} game
   * @param {import("./plan.js").PlanData} plan
   * @param {number} seed
   */
  constructor(game, plan, seed) {
    this.counter = new Counter(game, plan, new Random(seed));
  }

  /** @param {number} hands */
  run(hands) {
    const { counter } = this;
    const { shoe, round, settlers, plan } = counter;
    const isFlat = !plan.bets.length;
    for (let hand = 0; hand < hands; hand++) {
      if (shoe.isSpent) shoe.shuffle();
      const count = isFlat ? 0 : counter.count();
      const bet = isFlat ? 1 : counter.betAt(count);
      counter.deal();
      let result = bet * counter.playOut();
      for (let side = 0; side < settlers.length; side++) {
        if (round.phase === "settled" && counter.makes(side, count))
          result += plan.sideBets[side].stake * settlers[side](round).pays;
      }
      this.bet = bet;
      this.won += result > 0 ? 1 : 0;
      this.lost += result < 0 ? 1 : 0;
      this.staked += bet;
      this.net += result;
      this.stakedSquares += bet * bet;
      this.netSquares += result * result;
      this.products += bet * result;
    }
    this.hands += hands;
    return this;
  }

  /** The edge is the house's, per unit first bet, and its error is that of a ratio. The win is of a hand. */
  get report() {
    const { hands, won, lost, net, staked } = this;
    const ev = net / staked || 0;
    const error =
      Math.sqrt(Math.max(0, this.netSquares - 2 * ev * this.products + ev ** 2 * this.stakedSquares)) / staked || 0;
    const win = { value: net / hands, error: Math.sqrt(Math.max(0, this.netSquares - net ** 2 / hands)) / hands };
    return {
      hands,
      won,
      lost,
      pushed: hands - won - lost,
      net,
      win,
      edge: { value: -ev, error },
      sample: layoutOf(this.counter.round, this.bet),
    };
  }
}

/** @typedef {Simulation["report"]} Report */
