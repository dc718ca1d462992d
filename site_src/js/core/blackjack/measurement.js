// Measures a reader's own plan, as a build measures a file's: with the luck of the cards taken out of its win.

import { Luck } from "./luck.js";
import { errorOfARatio, Simulation } from "./simulation.js";

/** @typedef {{rounds: number, mean: number, error: number, square: number, meanBet: number, edges: number[]}} Measured of a round, in units */

export class Measurement {
  // Rounds of one shoe are alike, so the error comes from the totals of whole shoes.
  shoes = 0;
  won = 0;
  wonSquares = 0;
  roundSquares = 0;
  products = 0;

  /**
   * @param {import("./strategy.js").Game} game
   * @param {import("./plan.js").PlanData} plan with no side bet
   * @param {number} seed
   */
  constructor(game, plan, seed) {
    this.simulation = new Simulation(game, plan, seed);
    this.luck = new Luck(game, this.simulation.counter.round);
    this.winsByRow = new Float64Array(plan.bets.length);
    this.handsByRow = new Float64Array(plan.bets.length);
  }

  /** @param {number} rounds it goes on to the end of a shoe */
  run(rounds) {
    for (const until = this.simulation.hands + rounds; this.simulation.hands < until;) this.#playAShoe();
    return this;
  }

  #playAShoe() {
    const { simulation, luck } = this;
    const { counter, hands: before } = simulation;
    let won = 0;
    while (simulation.playARound()) {
      const [estimate, row] = [counter.round.result - luck.ofTheRound(), counter.rowOf(simulation.count)];
      won += simulation.bet * estimate;
      this.winsByRow[row] += estimate;
      this.handsByRow[row] += counter.round.spots;
      if (counter.shoe.isSpent) break;
    }
    const rounds = simulation.hands - before;
    this.shoes++;
    this.won += won;
    this.wonSquares += won * won;
    this.roundSquares += rounds * rounds;
    this.products += won * rounds;
  }

  /** @returns {Measured} */
  get report() {
    const { hands: rounds, netSquares, staked } = this.simulation;
    const mean = this.won / rounds;
    return {
      rounds,
      mean,
      error: errorOfARatio(mean, rounds, this.wonSquares, this.products, this.roundSquares),
      square: netSquares / rounds,
      meanBet: staked / rounds,
      edges: [...this.winsByRow].map((won, row) => won / (this.handsByRow[row] || 1)),
    };
  }
}
