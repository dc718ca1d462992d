// What any bets win with a blackjack plan's count and indices. The tests hold these to verdict/ramps.py.

import { labelOf } from "./money.js";

/** @import {LabelRules} from "./money.js" */

/**
 * For one unit bet in each row of counts, per 100 rounds dealt. The covariances are in whole steps.
 * @typedef {{rounds: number[], wins: number[], squares: number[], covariances: number[][], step: number, fitting: [number[], number[]]}} Rows
 */
/** @typedef {{floors: number[], bets: number[], spread: number | null, sitOutBelow: number | null, unit: number, cuts: Record<string, Rows>}} Plan */

const SCALES = Array.from({ length: 240 }, (_, step) => 20 * 1.04 ** step); // units for each whole of edge

/**
 * @param {number[]} one
 * @param {number[]} other
 */
const dot = (one, other) => one.reduce((sum, each, index) => sum + each * other[index], 0);

/** @param {number[]} bets */
const squared = (bets) => bets.map((bet) => bet ** 2);

/**
 * Means and the variance are of one round dealt, in units.
 * @param {Rows} rows
 * @param {number[]} bets
 * @param {LabelRules} rules
 * @param {boolean} isBlind
 */
export function outcome(rows, bets, rules, isBlind = false) {
  const ofEachRow = rows.covariances.map((each, row) => 2 * dot(each, bets) - each[row] * bets[row]);
  const net = { value: dot(bets, rows.wins) / 100, error: Math.sqrt(Math.max(0, rows.step * dot(bets, ofEachRow))) / 100 };
  const variance = Math.max(0, dot(squared(bets), rows.squares) / 100 - net.value ** 2);
  /** @param {number} value */
  const withError = (value) => (net.value > 0 && variance > 0 ? { value, error: (2 * value * net.error) / net.value } : null);
  const [n0, score] = [withError(variance / net.value ** 2), withError((1e6 * net.value ** 2) / variance)];
  const result = { net, gross: net, n0 };
  return { net, variance, n0, score, label: labelOf(rules, result, result, result, isBlind) };
}

/**
 * @param {{net: {value: number}, variance: number}} result
 * @param {number} bankroll in units
 */
export function riskOfRuin({ net, variance }, bankroll) {
  return net.value > 0 ? Math.exp((-2 * net.value * bankroll) / variance) : Number(variance > 0);
}

/**
 * @param {number[]} floors
 * @param {number | null} sitOutBelow
 */
export const firstRowPlayed = (floors, sitOutBelow) => (sitOutBelow === null ? 0 : floors.filter((count) => count <= sitOutBelow).length);

/**
 * Whole units, for the best SCORE; or the least loss, where none wins.
 * @param {[number[], number[]]} fitting the rounds and the wins in each row
 * @param {number} spread
 * @param {number} firstRow
 */
export function bestBets([rounds, wins], spread, firstRow) {
  const bothWays = [risingEdges(rounds, wins), risingEdges([...rounds].reverse(), [...wins].reverse()).reverse()];
  /** @param {number[]} bets */
  const merit = (bets) => (dot(bets, wins) > 0 ? dot(bets, wins) / Math.sqrt(dot(squared(bets), rounds)) : dot(bets, wins));
  const ramps = bothWays.flatMap((edges) =>
    SCALES.map((scale) => edges.map((edge, row) => (row < firstRow ? 0 : Math.min(spread, Math.max(1, Math.round(scale * edge)))))),
  );
  const reaching = ramps.filter((bets) => Math.max(...bets) === spread);
  return (reaching.length ? reaching : ramps).reduce((best, bets) => (merit(bets) > merit(best) ? bets : best));
}

/**
 * A row whose edge falls below the last one's is pooled with it.
 * @param {number[]} rounds
 * @param {number[]} wins
 */
function risingEdges(rounds, wins) {
  /** @type {{rows: number, met: number, won: number}[]} */
  const pools = [];
  rounds.forEach((met, row) => {
    let pool = { rows: 1, met, won: wins[row] };
    for (let last = pools.at(-1); last && pool.won * last.met <= last.won * pool.met; last = pools.at(-1)) {
      pools.pop();
      pool = { rows: pool.rows + last.rows, met: pool.met + last.met, won: pool.won + last.won };
    }
    pools.push(pool);
  });
  return pools.flatMap(({ rows, met, won }) => Array(rows).fill(met ? won / met : 0));
}
