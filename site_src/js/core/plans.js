// What any bets win with a blackjack plan's count and indices. The tests hold these to verdict/ramps.py.

import { moment, sum } from "./streams.js";

/** @import {Plan, Round, Rows, Strategy} from "./results.js" */

const SCALES = Array.from({ length: 240 }, (_, step) => 20 * 1.04 ** step); // units for each whole of edge
const COVARIANCE = 0.37; // of two spots, over the variance of one

/** @param {number} spots */
const crowding = (spots) => 1 + COVARIANCE * (spots - 1);

/**
 * @param {number[]} one
 * @param {number[]} other
 */
const dot = (one, other) => one.reduce((total, each, index) => total + each * other[index], 0);

/** @param {number[]} bets */
const squared = (bets) => bets.map((bet) => bet ** 2);

/**
 * Of the main game alone.
 * @param {Rows} rows
 * @param {number[]} bets
 */
function moments(rows, bets) {
  const errors = rows.errors.map((error, row) => (error * bets[row]) / 100);
  const ofEachRow = rows.correlations.map((each, row) => errors[row] + (2 * dot(each, errors)) / 100);
  return {
    mean: dot(bets, rows.wins) / 100,
    variance: Math.max(0, dot(errors, ofEachRow)),
    square: dot(squared(bets), rows.squares) / 100,
  };
}

/**
 * Side bets keep their dollars, so in another unit their stakes are multiplied.
 * @param {Plan} plan
 * @param {{cut: number, bets: number[], stake: number}} table
 * @returns {Round}
 */
export function roundOfAPlan(plan, { cut, bets, stake }) {
  const [rows, sideStakes] = [plan.cuts[cut], plan.unit / stake];
  if (bets.join() === plan.bets.join() && (sideStakes === 1 || !rows.sideBets.length)) return rows.whole;
  const { mean, variance, square } = moments(rows, bets);
  if (!rows.sideBets.length) return [mean, Math.sqrt(variance), 1, square];
  const [[wins, products, squares], seated] = [rows.sideBets, bets.map((bet) => (bet ? sideStakes : 0))];
  const sideVariance = Math.max(0, (rows.whole[1] ?? 0) ** 2 - moments(rows, plan.bets).variance);
  return [
    mean + dot(seated, wins) / 100,
    Math.sqrt(variance + sideStakes ** 2 * sideVariance),
    1,
    square + (sideStakes * (2 * dot(bets, products) + dot(seated, squares))) / 100,
  ];
}

/**
 * The same, with the real pays of its side bets.
 * @param {Plan} plan
 * @param {{cut: number, bets: number[], stake: number}} table
 * @returns {Strategy}
 */
export function strategyOfAPlan(plan, table) {
  const [{ sideBets, sidePays }, [mean, error, , square = 0]] = [plan.cuts[table.cut], roundOfAPlan(plan, table)];
  const squares = sideBets.at(-1) ?? [];
  const share = sum(squares.filter((_, row) => table.bets[row])) / (sum(squares) || 1);
  const streams = sidePays.map((each) =>
    each.map(([pays, chance]) => ({ pays: (pays * plan.unit) / table.stake, chance: chance * share })),
  );
  return { cuts: { [table.cut]: [mean, error, 1, square, 0, square - moment(streams.flat(), 2)] }, bets: [], streams };
}

/**
 * A ramp that was fitted is fitted again for the reader's cut, spread and count to sit out below.
 * @param {Plan} plan
 * @param {number} cut
 * @param {{spread?: number, leave?: number, ramp?: number[]}} asked
 */
export function betsAt(
  { floors, bets, spots, cut: ownCut, spread: fittedFor, sitOutBelow, cuts },
  cut,
  { spread, leave, ramp },
) {
  if (ramp?.length === bets.length) return ramp;
  if (cut === ownCut && spread === undefined && leave === undefined) return bets;
  const [firstRow, top] = [
    firstRowPlayed(floors, leave !== undefined && floors.includes(leave) ? leave : sitOutBelow),
    spread ?? fittedFor,
  ];
  if (top) return bestBets(cuts[cut].fitting, spots, top, firstRow);
  return bets.map((bet, row) => (row < firstRow ? 0 : row < firstRowPlayed(floors, sitOutBelow) ? 1 : bet));
}

/**
 * @param {number[]} floors
 * @param {number | null} below
 */
export const firstRowPlayed = (floors, below) => (below === null ? 0 : floors.filter((count) => count <= below).length);

/**
 * Whole units on each spot, for the best SCORE; or the least loss, where none wins. The spread caps their sum.
 * @param {[number[], number[]]} fitting the rounds and the wins in each row
 * @param {number[]} spots
 * @param {number} spread
 * @param {number} firstRow
 */
export function bestBets([rounds, wins], spots, spread, firstRow) {
  const hands = rounds.map((met, row) => met * spots[row]);
  const [variances, tops] = [
    hands.map((each, row) => each * crowding(spots[row])),
    spots.map((each) => Math.floor(spread / each)),
  ];
  const bothWays = [risingEdges(hands, wins), risingEdges([...hands].reverse(), [...wins].reverse()).reverse()];
  /** @param {number[]} bets */
  const merit = (bets) =>
    dot(bets, wins) > 0 ? dot(bets, wins) / Math.sqrt(dot(squared(bets), variances)) : dot(bets, wins);
  const ramps = bothWays.flatMap((edges) =>
    SCALES.map((scale) =>
      edges.map((edge, row) =>
        row < firstRow ? 0 : Math.max(1, Math.min(tops[row], Math.round((scale * edge) / crowding(spots[row])))),
      ),
    ),
  );
  const reaching = ramps.filter((bets) => bets.some((bet, row) => bet >= tops[row]));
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
