// What a build found for one verdict, for any table. site/results.py writes the file.

/** @import {Estimate} from "./format.js" */
/** @import {Bet, Stream} from "./streams.js" */

/**
 * The result of one round dealt, in stakes. A figure that is left out is zero, as is a whole round.
 * @typedef {[mean?: number, error?: number, betFrequency?: number, secondMoment?: number, mainProduct?: number, together?: number]} Round
 */
/** @typedef {{cuts: Record<number, Round>, bets: Bet[], streams?: Stream[]}} Strategy its rounds are by the cards behind the cut, and a plan has streams in place of bets */
/** @typedef {Strategy & {fitted: Record<number, Round>, threshold: string}} Trigger */
/** @typedef {{edge: Estimate, secondMoment: number}} MainGame */
/** @typedef {{leastWin: number, errors: number, closeCallErrors: number, longestN0: number, riskOfRuin: number, labels: string[]}} Rules */

/**
 * For one unit bet in each row of counts, per 100 rounds dealt.
 * @typedef {object} Rows
 * @property {number[]} rounds
 * @property {number[]} wins
 * @property {number[]} squares
 * @property {number[]} errors of the wins
 * @property {number[][]} correlations in percent, of each row's error with those before it; zeros at the end are left out
 * @property {number[][]} sideBets their wins, those times the hand's result, and their squares; or nothing
 * @property {[pays: number, chance: number][][]} sidePays
 * @property {Round} whole of the plan as it is written
 * @property {[rounds: number[], wins: number[]]} fitting
 */
/** @typedef {{floors: number[], bets: number[], spots: number[], cut: number, spread: number | null, sitOutBelow: number | null, leaveBelow: number | null, unit: number, method: string, cuts: Record<number, Rows>}} Plan its bets are for that cut */

/**
 * @typedef {object} Results
 * @property {Record<string, string>} places the settings that the bet follows, and where each is kept
 * @property {{cut: number, stake: number, main: number, pace: number, bankroll: number | null, hours: number}} own the bet file's table
 * @property {number} size of the shoe
 * @property {number} lastCut
 * @property {number | null} mostStake
 * @property {Rules} rules
 * @property {{needsNoCount: boolean, isBlind: boolean, leastCutCovered: number}} grounds
 * @property {MainGame} mainGame
 * @property {Strategy} oracle only its mean and error are known
 * @property {Trigger[]} triggers of the best count, with its own first
 * @property {Plan[]} plans
 * @property {Record<string, string>} phrases
 * @property {Record<string, string>} facts
 */

/**
 * @param {{exact: Record<number, Round>, columns: number[][]}} packed a column is the size of a step, and then the steps of its cube root
 * @param {{lastCut: number}} terms
 */
function byCut({ exact, columns }, { lastCut }) {
  const figures = columns.map(([size, ...steps]) => {
    let whole = 0;
    return steps.map((step) => ((whole += step) * size) ** 3);
  });
  return Array.from({ length: lastCut + 1 }, (_, cut) => exact[cut] ?? figures.map((column) => column[cut] ?? 0));
}

/**
 * @param {any} file
 * @returns {Results}
 */
export const unpacked = (file) => ({
  ...file,
  oracle: { cuts: byCut(file.oracle, file), bets: [] },
  triggers: file.triggers.map((/** @type {any} */ each) => ({ ...each, cuts: byCut(each.cuts, file) })),
});
