// What any bets win with a blackjack plan's count and indices. The tests hold these to verdict/ramps.py.

/** @import {Plan, Round, Rows} from "./results.js" */

const SCALES = Array.from({ length: 240 }, (_, step) => 20 * 1.04 ** step); // units for each whole of edge

/**
 * @param {number[]} one
 * @param {number[]} other
 */
const dot = (one, other) => one.reduce((sum, each, index) => sum + each * other[index], 0);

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
 * A ramp that was fitted is fitted again for the reader's cut, spread and count to sit out below.
 * @param {Plan} plan
 * @param {number} cut
 * @param {{spread?: number, leave?: number, ramp?: number[]}} asked
 */
export function betsAt(
  { floors, bets, cut: ownCut, spread: fittedFor, sitOutBelow, cuts },
  cut,
  { spread, leave, ramp },
) {
  if (ramp?.length === bets.length) return ramp;
  if (cut === ownCut && spread === undefined && leave === undefined) return bets;
  const [firstRow, top] = [
    firstRowPlayed(floors, leave !== undefined && floors.includes(leave) ? leave : sitOutBelow),
    spread ?? fittedFor,
  ];
  if (top) return bestBets(cuts[cut].fitting, top, firstRow);
  return bets.map((bet, row) => (row < firstRow ? 0 : row < firstRowPlayed(floors, sitOutBelow) ? 1 : bet));
}

/**
 * @param {number[]} floors
 * @param {number | null} sitOutBelow
 */
const firstRowPlayed = (floors, sitOutBelow) =>
  sitOutBelow === null ? 0 : floors.filter((count) => count <= sitOutBelow).length;

/**
 * Whole units, for the best SCORE; or the least loss, where none wins.
 * @param {[number[], number[]]} fitting the rounds and the wins in each row
 * @param {number} spread
 * @param {number} firstRow
 */
export function bestBets([rounds, wins], spread, firstRow) {
  const bothWays = [risingEdges(rounds, wins), risingEdges([...rounds].reverse(), [...wins].reverse()).reverse()];
  /** @param {number[]} bets */
  const merit = (bets) =>
    dot(bets, wins) > 0 ? dot(bets, wins) / Math.sqrt(dot(squared(bets), rounds)) : dot(bets, wins);
  const ramps = bothWays.flatMap((edges) =>
    SCALES.map((scale) =>
      edges.map((edge, row) => (row < firstRow ? 0 : Math.min(spread, Math.max(1, Math.round(scale * edge))))),
    ),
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
