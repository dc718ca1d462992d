// Dollars, the long run and the verdict. The tests hold these to verdict/money.py and verdict/labels.py.

import { adjustmentCoefficient } from "./ruin.js";
import { roundAt, streamsAt } from "./streams.js";

/** @import {Estimate} from "./format.js" */
/** @import {Bet} from "./streams.js" */

/**
 * A figure that is left out is zero, as is a whole round.
 * @typedef {[mean?: number, error?: number, betFrequency?: number, secondMoment?: number, mainProduct?: number, together?: number]} Round
 */
/** @typedef {{cuts: Record<number, Round>, bets: Bet[]}} Strategy its rounds are by the cards behind the cut */
/** @typedef {"count" | "steadiest" | "oracle"} Player */
/** @typedef {{leastWin: number, errors: number, longestN0: number}} LabelRules */
/** @typedef {{net: Estimate, gross: Estimate, n0: Estimate | null}} Result */
/** @typedef {{cut: number, stake: number, main: number, pace: number, bankroll: number}} Settings */

/**
 * @typedef {object} Study
 * @property {{count: Strategy, steadiest?: Strategy, oracle?: Strategy}} players beside a count, the oracle has only its mean and error; a plan has none
 * @property {{edge: Estimate, secondMoment: number}} mainGame
 * @property {LabelRules} rules
 * @property {{needsNoCount: boolean, leastCutCovered: number}} grounds
 * @property {Player} player the one to show first
 */

/**
 * The count's own trigger may be its steadiest.
 * @param {Study} study
 * @param {Player} player
 */
export const strategyOf = ({ players }, player) => players[player] ?? players.count;

/**
 * Means and the variance are of one round, in stakes.
 * @param {Study} study
 * @param {Player} player
 * @param {Settings} settings
 */
export function winnings(study, player, { cut, stake, main, pace, bankroll }) {
  const [{ mainGame }, strategy] = [study, strategyOf(study, player)];
  const [mean = 0, error = 0, , secondMoment = 0, mainProduct = 0, together = 0] = roundAt(strategy, cut);
  const mainStakes = main / stake;
  const net = {
    value: mean - mainStakes * mainGame.edge.value,
    error: Math.hypot(error, mainStakes * mainGame.edge.error),
  };
  const ofMain = mainStakes ** 2 * mainGame.secondMoment + 2 * mainStakes * mainProduct;
  const variance = Math.max(0, secondMoment + ofMain - net.value ** 2);
  const n0 = variance / net.value ** 2;
  const coefficient = () => adjustmentCoefficient(streamsAt(strategy, cut), net.value, ofMain + together) ?? (2 * net.value) / variance;
  return {
    gross: { value: mean, error },
    net,
    variance,
    perHour: { value: net.value * stake * pace, error: net.error * stake * pace },
    n0: net.value > 0 && variance > 0 ? { value: n0, error: (2 * n0 * net.error) / net.value } : null,
    riskOfRuin: net.value > 0 ? Math.exp((-coefficient() * bankroll) / stake) : Number(variance > 0 || net.value < 0),
  };
}

/**
 * @param {Study} study
 * @param {Settings} settings
 */
export function verdict(study, settings) {
  const [count, steadiest, oracle] = /** @type {const} */ (["count", "steadiest", "oracle"]).map((player) => winnings(study, player, settings));
  const { needsNoCount, leastCutCovered } = study.grounds;
  return needsNoCount ? "beatable" : labelOf(study.rules, count, steadiest, oracle, settings.cut < leastCutCovered);
}

/**
 * The label that an error of two standard errors in every win could have given instead, if there is one.
 * @param {Study} study
 * @param {Settings} settings
 */
export function closeTo(study, settings) {
  const labels = [-2, 2].map((errors) => {
    const [count, steadiest, oracle] = /** @type {const} */ (["count", "steadiest", "oracle"]).map((player) => {
      const [mean = 0, error = 0, ...rest] = roundAt(strategyOf(study, player), settings.cut);
      return { cuts: { [settings.cut]: /** @type {Round} */ ([mean + errors * error, error, ...rest]) }, bets: [] };
    });
    return verdict({ ...study, players: { count, steadiest, oracle } }, settings);
  });
  return labels.find((label) => label !== verdict(study, settings) && label !== "not known");
}

/**
 * A main bet that favours the player earns the side bet no credit.
 * @param {Result} result
 */
const worse = ({ net, gross }) => (net.value <= gross.value ? net : gross);

/** @type {(rules: LabelRules, result: Result) => boolean} */
export const wins = ({ leastWin, errors }, result) => 100 * worse(result).value >= leastWin && worse(result).value > errors * worse(result).error;

/**
 * @param {LabelRules} rules
 * @param {Result} count
 * @param {Result} steadiest
 * @param {Result} oracle
 * @param {boolean} isBlind
 */
export function labelOf(rules, count, steadiest, oracle, isBlind) {
  if (wins(rules, count)) return (steadiest.n0 ? steadiest.n0.value <= rules.longestN0 : steadiest.net.value > 0) ? "beatable" : "marginal";
  if (isBlind) return "not known";
  if (wins(rules, oracle)) return "computer-only";
  return 100 * worse(oracle).value >= rules.leastWin ? "not known" : "unbeatable";
}
