// What a strategy's bets really pay on a round. The tests hold this to verdict/streams.py.

/** @import {Strategy} from "./results.js" */

/** @typedef {{share: number, pays: number[], chances: number[]}} Bet made on that share of the rounds bet */
/** @typedef {{pays: number, chance: number}[]} Stream one bet's results on a round; the rest of the time, 0 */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {Stream} results
 * @param {number} power
 */
export const moment = (results, power) => sum(results.map(({ pays, chance }) => chance * pays ** power));

/**
 * @param {Strategy} strategy
 * @param {number} cut
 * @returns {import("./results.js").Round}
 */
export const roundAt = ({ cuts }, cut) => cuts[cut] ?? [];

/**
 * The chances come from the fitting shoes, at one cut. Wins take from losses until the mean is right.
 * @param {Strategy} strategy
 * @param {number} cut
 * @returns {Stream[]}
 */
export function streamsAt(strategy, cut) {
  if (strategy.streams) return strategy.streams;
  const [mean = 0, , betFrequency = 0] = roundAt(strategy, cut);
  const parts = strategy.bets.map(({ share, pays, chances }) => {
    const made = Math.min(1, share * betFrequency);
    const results = pays.map((each, index) => ({ pays: each, chance: made * chances[index] }));
    const wins = results.filter((each) => each.pays > 0);
    const losses = results.filter((each) => each.pays < 0);
    return { wins, losses, odds: moment(losses, 0) > 0 ? moment(wins, 0) / moment(losses, 0) : 0 };
  });
  const usualMean = sum(parts.map(({ wins, losses }) => moment([...wins, ...losses], 1)));
  const slope = sum(parts.map(({ wins, losses, odds }) => odds && moment(wins, 1) - odds * moment(losses, 1)));
  const growth = Math.max(-1, slope ? (mean - usualMean) / slope : 0);
  return parts.map(({ wins, losses, odds }) => {
    const own = odds && Math.min(growth, 1 / odds);
    return [
      ...wins.map(({ pays, chance }) => ({ pays, chance: chance * (1 + own) })),
      ...losses.map(({ pays, chance }) => ({ pays, chance: chance * (1 - own * odds) })),
    ];
  });
}
