// The Kelly stake, from a bet's real pays.

import { moment, roundAt, streamsAt, sum } from "./streams.js";

/** @import {MainGame, Strategy} from "./results.js" */
/** @import {Stream} from "./streams.js" */

/**
 * The share of a bankroll that, staked on every round picked, makes it grow fastest. It is 0 where no stake
 * makes it grow, since the reader can also stay away from the table.
 * @param {Stream[]} streams
 * @param {{mean: number, secondMoment: number, product: number}} main its result in bankrolls, taken to second
 *   order, and the mean of that times the result of one unit on the bet
 * @param {number} most
 */
export function kellyShare(streams, main = { mean: 0, secondMoment: 0, product: 0 }, most = 1) {
  const results = streams.flat().filter(({ chance }) => chance > 0);
  if (moment(results, 1) <= 0) return 0;
  let [low, high] = [0, Math.min(most, 1 / Math.max(1, ...results.map(({ pays }) => -pays)))];
  for (let step = 0; step < 50; step++) {
    const share = (low + high) / 2;
    const isRising = sum(results.map(({ pays, chance }) => (chance * pays) / (1 + share * pays))) > main.product;
    [low, high] = isRising ? [share, high] : [low, share];
  }
  const ownGrowth = sum(results.map(({ pays, chance }) => chance * Math.log1p(low * pays)));
  return ownGrowth + main.mean - main.secondMoment / 2 - low * main.product > 0 ? high : 0;
}

/**
 * In dollars, beside the reader's main bet.
 * @param {Strategy} strategy
 * @param {MainGame} mainGame
 * @param {{cut: number, main: number, bankroll: number}} table
 * @param {number} mostStake
 */
export function kellyStake(strategy, mainGame, { cut, main, bankroll }, mostStake) {
  const share = main / bankroll;
  const beside = {
    mean: -share * mainGame.edge.value,
    secondMoment: share ** 2 * mainGame.secondMoment,
    product: share * (roundAt(strategy, cut)[4] ?? 0),
  };
  const most = mostStake / bankroll;
  const best = kellyShare(streamsAt(strategy, cut), beside, most);
  return best === most ? mostStake : best * bankroll;
}
