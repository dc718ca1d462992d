import { trueCount } from "./hi-lo.js";
import { layoutOf } from "./layout.js";
import { Random } from "../random.js";
import { Round } from "./round.js";
import { Shoe, wholeDecks } from "./shoe.js";
import { Strategy } from "./strategy.js";

/** Units staked at a true count of 1 or less, of 2, and so on. The last holds from there up. */
export const RAMPS = { flat: [1], "hi-lo": [1, 2, 4, 6, 8] };

/** Basic strategy, shoe after shoe. A hand is one round, however it is split. */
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
   * @param {keyof typeof RAMPS} stakes
   * @param {number} seed
   */
  constructor(game, stakes, seed) {
    this.cardsBehindCut = game.cardsBehindCut;
    this.ramp = RAMPS[stakes];
    this.strategy = new Strategy(game);
    this.round = new Round(new Shoe(wholeDecks(game.decks), new Random(seed)), game.rules);
  }

  /** @param {number} hands */
  run(hands) {
    const { ramp, round, strategy } = this;
    const { shoe } = round;
    for (let hand = 0; hand < hands; hand++) {
      if (shoe.left <= this.cardsBehindCut) shoe.shuffle();
      const bet = ramp.length === 1 ? 1 : ramp[Math.max(0, Math.min(ramp.length, trueCount(shoe.running, shoe.left)) - 1)];
      round.deal();
      const result = bet * strategy.playOut(round);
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

  /** The edge is the house's, per unit first bet, and its error is that of a ratio. */
  get report() {
    const { hands, won, lost, net, staked } = this;
    const ev = net / staked;
    const error = Math.sqrt(Math.max(0, this.netSquares - 2 * ev * this.products + ev ** 2 * this.stakedSquares)) / staked;
    return { hands, won, lost, pushed: hands - won - lost, net, edge: { value: -ev, error }, sample: layoutOf(this.round, this.bet) };
  }
}

/** @typedef {Simulation["report"]} Report */
