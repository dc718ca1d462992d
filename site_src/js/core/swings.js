// The Kelly stake and the chance of being behind, from a bet's real pays.

import { winnings } from "./money.js";
import { moment, roundAt, streamsAt, sum } from "./streams.js";

/** @import {Stakes} from "./money.js" */
/** @import {MainGame, Strategy} from "./results.js" */
/** @import {Stream} from "./streams.js" */

const TERMS = 16384;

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

/**
 * The main bet is made on every round at about even money, so its total is as good as normal. So is a plan's.
 * @param {Strategy} strategy
 * @param {MainGame} mainGame
 * @param {Stakes} table
 * @param {number} hours
 */
export function chanceBehindAfter(strategy, mainGame, table, hours) {
  const [round, rounds] = [roundAt(strategy, table.cut), Math.round(hours * table.pace)];
  const { gross, net, variance } = winnings(round, mainGame, table);
  if (!strategy.bets.length) return chanceBelowZero([], { mean: net.value, variance }, rounds);
  const main = {
    mean: net.value - gross.value,
    variance: table.main ? Math.max(0, variance - (round[3] ?? 0) + gross.value ** 2) : 0,
  };
  return chanceBelowZero(streamsAt(strategy, table.cut), main, rounds);
}

/**
 * For a sum of independent rounds, by inverting its characteristic function (Gil-Pelaez).
 * @param {Stream[]} streams
 * @param {{mean: number, variance: number}} normal a further result of each round
 * @param {number} rounds
 */
export function chanceBelowZero(streams, normal, rounds) {
  /** @param {Stream} results */
  const reach = (results) =>
    rounds * (Math.abs(moment(results, 1)) + Math.abs(normal.mean)) +
    8 * Math.sqrt(rounds * (moment(results, 2) + normal.variance)) +
    4 * Math.max(0, ...results.map(({ pays }) => Math.abs(pays)));
  // A win that covers any likely loss may be cut down to that, which keeps a jackpot from coarsening the grid.
  const worstLoss = reach(streams.flat().filter(({ pays }) => pays < 0));
  if (!worstLoss || !rounds) return 0;
  const capped = streams.map((stream) =>
    stream.map(({ pays, chance }) => ({ pays: Math.min(pays, worstLoss), chance })),
  );
  const step = Math.PI / reach(capped.flat());
  // A slight blur makes the series converge, and a slight shift keeps breaking even from counting as behind.
  const blur = 4 / (TERMS * step);
  const [mean, variance] = [rounds * normal.mean + 3 * blur, rounds * normal.variance + blur ** 2];

  let total = 0;
  for (let term = 0.5; term < TERMS && (term * step) ** 2 * variance < 40; term++) {
    const t = term * step;
    let [logSize, angle] = [(-variance * t * t) / 2, mean * t];
    for (const stream of capped) {
      let [real, imaginary] = [1, 0];
      for (const { pays, chance } of stream) {
        real += chance * (Math.cos(t * pays) - 1);
        imaginary += chance * Math.sin(t * pays);
      }
      logSize += (rounds * Math.log(real * real + imaginary * imaginary)) / 2;
      angle += rounds * Math.atan2(imaginary, real);
    }
    total += (Math.exp(logSize) * Math.sin(angle)) / term;
  }
  return Math.min(1, Math.max(0, 0.5 - total / Math.PI));
}
