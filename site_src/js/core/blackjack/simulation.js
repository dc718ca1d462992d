import { Random } from "../random.js";
import { layoutOf } from "./layout.js";
import { Counter } from "./plan.js";

/** A plan, shoe after shoe. A hand is one round dealt, on however many spots, and even if it is only watched. */
export class Simulation {
  hands = 0;
  won = 0;
  lost = 0;
  asked = 0;
  // Of the last round.
  bet = 1;
  count = 0;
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

  /**
   * A move to a fresh shoe takes the time of some hands, so it may end a little past them.
   * @param {number} hands
   */
  run(hands) {
    for (this.asked += hands; this.hands < this.asked;) this.playARound();
    return this;
  }

  /** @returns {boolean} whether one was dealt. If not, the player has left */
  playARound() {
    const { counter } = this;
    const { shoe, round, settlers, plan } = counter;
    const isFlat = !plan.bets.length;
    if (shoe.isSpent) shoe.shuffle();
    const count = (this.count = isFlat ? 0 : counter.count());
    if (counter.leavesAt(count)) {
      shoe.isLeft = true;
      this.hands += plan.roundsLost;
      return false;
    }
    const bet = (this.bet = isFlat ? 1 : counter.betAt(count));
    // As in the engine, a plan plays fewer spots where the shoe is too short for them.
    const spots = isFlat ? 1 : Math.min(counter.spotsAt(count), 1 + Math.max(0, (shoe.left - shoe.fewestToDeal) >> 2));
    counter.deal(spots);
    let result = bet * counter.playOut();
    for (let side = 0; side < settlers.length; side++) {
      if (counter.makes(side, count)) result += plan.sideBets[side].stake * settlers[side](round).pays;
    }
    const staked = bet * spots;
    this.hands++;
    this.won += result > 0 ? 1 : 0;
    this.lost += result < 0 ? 1 : 0;
    this.staked += staked;
    this.net += result;
    this.stakedSquares += staked * staked;
    this.netSquares += result * result;
    this.products += staked * result;
    return true;
  }

  /** The edge is the house's, per unit first bet, and its error is that of a ratio. The win is of a hand. */
  get report() {
    const { hands, won, lost, net, staked } = this;
    const ev = net / staked || 0;
    const error = errorOfARatio(ev, staked, this.netSquares, this.products, this.stakedSquares) || 0;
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

/**
 * The standard error of the sum of some tops over the sum of their bottoms. All but the ratio are sums.
 * @param {number} ratio
 * @param {number} bottoms
 * @param {number} topSquares
 * @param {number} products
 * @param {number} bottomSquares
 */
export function errorOfARatio(ratio, bottoms, topSquares, products, bottomSquares) {
  return Math.sqrt(Math.max(0, topSquares - 2 * ratio * products + ratio ** 2 * bottomSquares)) / bottoms;
}
