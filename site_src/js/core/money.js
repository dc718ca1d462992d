// Dollars, the long run and the label. The tests hold these to verdict/money.py and verdict/labels.py.

import { adjustmentCoefficient } from "./ruin.js";
import { roundAt, streamsAt } from "./streams.js";

/** @import {Estimate} from "./format.js" */
/** @import {MainGame, Round, Rules, Strategy} from "./results.js" */

/** @typedef {{cut: number, stake: number, main: number, pace: number}} Stakes */
/** @typedef {ReturnType<typeof winnings>} Winnings */

const NUDGE = 1e-4; // of the mean, to see how the bankroll moves with it

/** @type {(figure: Estimate, factor: number) => Estimate} */
export const times = ({ value, error }, factor) => ({ value: value * factor, error: error * Math.abs(factor) });

/**
 * Means and the variance are of one round, in stakes.
 * @param {Round} round
 * @param {MainGame} mainGame
 * @param {Stakes} stakes
 */
export function winnings(
  [mean = 0, error = 0, frequency = 0, secondMoment = 0, mainProduct = 0, together = 0],
  mainGame,
  { stake, main, pace },
) {
  const mainStakes = main / stake;
  const [gross, cost] = [{ value: mean, error }, times(mainGame.edge, mainStakes)];
  const net = { value: mean - cost.value, error: Math.hypot(error, cost.error) };
  const ofMain = mainStakes ** 2 * mainGame.secondMoment + 2 * mainStakes * mainProduct;
  const variance = Math.max(0, secondMoment + ofMain - net.value ** 2);
  /** @param {number} value */
  const inTheLongRun = (value) =>
    net.value > 0 && variance > 0 ? { value, error: (2 * value * net.error) / net.value } : null;
  return {
    gross,
    cost,
    net,
    variance,
    frequency,
    otherSecondMoment: ofMain + together,
    perHour: times(net, stake * pace),
    n0: inTheLongRun(variance / net.value ** 2),
    score: inTheLongRun((1e6 * net.value ** 2) / variance),
  };
}

/**
 * In dollars, for a strategy that wins on average. A rare, large pay bends it, so its slopes are measured.
 * @param {Strategy} strategy
 * @param {MainGame} mainGame
 * @param {Stakes} stakes
 * @param {number} riskOfRuin
 * @returns {Estimate}
 */
export function bankrollNeeded(strategy, mainGame, stakes, riskOfRuin) {
  const { gross, cost, net, variance, frequency, otherSecondMoment } = winnings(
    roundAt(strategy, stakes.cut),
    mainGame,
    stakes,
  );
  function solved(moreWon = 0, lessCost = 0) {
    const [mean, streams] = [
      net.value + moreWon + lessCost,
      streamsAt({ ...strategy, cuts: [[gross.value + moreWon, 0, frequency]] }, 0),
    ];
    return adjustmentCoefficient(streams, mean, otherSecondMoment) ?? (2 * mean) / variance;
  }
  const nudge = NUDGE * net.value;
  const [usual, byWin, byCost] = [solved(), solved(nudge), solved(0, nudge)];
  const value = (-Math.log(riskOfRuin) * stakes.stake) / usual;
  const share = Math.hypot((byWin / usual - 1) * gross.error, (byCost / usual - 1) * cost.error) / nudge;
  return { value, error: Number.isFinite(share) ? value * share : 0 };
}

/**
 * A main bet that favours the player earns the side bet no credit.
 * @param {Winnings} result
 */
export const worse = ({ net, gross }) => (net.value <= gross.value ? net : gross);

/** @type {(rules: Rules, result: Winnings) => boolean} */
export const wins = ({ leastWin, errors }, result) =>
  100 * worse(result).value >= leastWin && worse(result).value > errors * worse(result).error;

/**
 * @param {Rules} rules
 * @param {Winnings} count at its own trigger
 * @param {Winnings} steadiest
 * @param {Winnings} oracle
 * @param {boolean} isBlind
 */
export function labelOf(rules, count, steadiest, oracle, isBlind) {
  if (wins(rules, count))
    return (steadiest.n0 ? steadiest.n0.value <= rules.longestN0 : steadiest.net.value > 0) ? "beatable" : "marginal";
  if (isBlind) return "not known";
  if (wins(rules, oracle)) return "computer-only";
  return 100 * worse(oracle).value >= rules.leastWin ? "not known" : "unbeatable";
}
