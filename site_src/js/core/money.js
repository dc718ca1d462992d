// Dollars, the long run and the verdict. The tests hold these to verdict/money.py and verdict/labels.py.

/** @import {Estimate} from "./format.js" */
/** @import {Bet} from "./swings.js" */

/** @typedef {[mean: number, error: number, betFrequency: number, secondMoment: number, mainProduct: number]} Round */
/** @typedef {"count" | "oracle"} Player */
/** @typedef {{cut: number, stake: number, main: number, pace: number, bankroll: number}} Settings */

/**
 * @typedef {object} Study
 * @property {Record<Player, Round>[]} cuts by the cards behind the cut
 * @property {{edge: Estimate, secondMoment: number}} mainGame
 * @property {{leastWin: number, errors: number, longestN0: number}} rules
 * @property {Player} player the count, where there is one
 * @property {Bet[]} bets
 */

/**
 * Means and the variance are of one round, in stakes.
 * @param {Study} study
 * @param {Player} player
 * @param {Settings} settings
 */
export function winnings({ cuts, mainGame }, player, { cut, stake, main, pace, bankroll }) {
  const [mean, error, , secondMoment, mainProduct] = cuts[cut][player];
  const mainStakes = main / stake;
  const net = {
    value: mean - mainStakes * mainGame.edge.value,
    error: Math.hypot(error, mainStakes * mainGame.edge.error),
  };
  const jointSecondMoment = secondMoment + mainStakes ** 2 * mainGame.secondMoment + 2 * mainStakes * mainProduct;
  const variance = Math.max(0, jointSecondMoment - net.value ** 2);
  const n0 = variance / net.value ** 2;
  return {
    gross: { value: mean, error },
    net,
    variance,
    perHour: { value: net.value * stake * pace, error: net.error * stake * pace },
    n0: net.value > 0 && variance > 0 ? { value: n0, error: (2 * n0 * net.error) / net.value } : null,
    riskOfRuin: net.value > 0 ? Math.exp((-2 * (bankroll / stake) * net.value) / variance) : Number(variance > 0 || net.value < 0),
  };
}

/**
 * @param {Study} study
 * @param {Settings} settings
 */
export function verdict(study, settings) {
  const { leastWin, errors, longestN0 } = study.rules;
  /** @param {ReturnType<typeof winnings>} result */
  const wins = ({ net, gross }) => {
    const { value, error } = net.value <= gross.value ? net : gross;
    return 100 * value >= leastWin && value > errors * error;
  };
  const count = winnings(study, "count", settings);
  if (!wins(count)) return wins(winnings(study, "oracle", settings)) ? "computer-only" : "unbeatable";
  return !count.n0 || count.n0.value <= longestN0 ? "beatable" : "marginal";
}
