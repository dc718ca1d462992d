// A trip of so many rounds: its likely results, and the chance of going broke on the way. The tests hold this to
// verdict/trip.py, which explains the methods.

import { winnings } from "./money.js";
import { moment, roundAt, streamsAt, sum } from "./streams.js";

/** @import {Stakes} from "./money.js" */
/** @import {MainGame, Strategy} from "./results.js" */
/** @import {Stream} from "./streams.js" */

/** @typedef {{streams: Stream[], mean: number, variance: number}} Swings of a round: the streams, and a normal part */
/** @typedef {[real: number, imaginary: number]} Complex */

const TERMS = 16384;
const DAMPING = 9.2;
const [MOST_TERMS_OF_RUIN, TERMS_AVERAGED] = [120, 12];
const LARGEST_EXPONENT = 700;
const NEWTON_STEPS = 12;
const TOO_RARE_TO_CHART = 0.002; // the chance that a pay comes at all

/** @type {(one: Complex, other: Complex) => Complex} */
const over = ([a, b], [c, d]) => [(a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d)];

/** @type {(z: Complex, factor: number) => Complex} of the product */
const exp = ([a, b], factor) => [
  Math.exp(a * factor) * Math.cos(b * factor),
  Math.exp(a * factor) * Math.sin(b * factor),
];

/**
 * @param {Strategy} strategy
 * @param {MainGame} mainGame
 * @param {Stakes} table
 * @returns {Swings}
 */
export function swingsOf(strategy, mainGame, table) {
  const { net, variance, otherSecondMoment } = winnings(roundAt(strategy, table.cut), mainGame, table);
  const streams = streamsAt(strategy, table.cut);
  const means = streams.map((stream) => moment(stream, 1));
  const ofTheRest = otherSecondMoment + sum(means.map((each) => each ** 2)) - net.value ** 2;
  return { streams, mean: net.value - sum(means), variance: Math.max(0, streams.length ? ofTheRest : variance) };
}

/**
 * Returns log E exp(-t X), and its slope.
 * @param {Swings} swings
 * @param {Complex} t
 * @returns {[Complex, Complex]}
 */
function cumulant({ streams, mean, variance }, [a, b]) {
  /** @type {[Complex, Complex]} */
  const [value, slope] = [
    [(variance * (a * a - b * b)) / 2 - mean * a, variance * a * b - mean * b],
    [variance * a - mean, variance * b],
  ];
  for (const stream of streams) {
    let [real, imaginary, realSlope, imaginarySlope] = [1, 0, 0, 0];
    for (const { pays, chance } of stream) {
      const [c, d] = exp([a, b], -pays);
      real += chance * (c - 1);
      imaginary += chance * d;
      realSlope -= chance * pays * c;
      imaginarySlope -= chance * pays * d;
    }
    const ratio = over([realSlope, imaginarySlope], [real, imaginary]);
    value[0] += Math.log(Math.hypot(real, imaginary));
    value[1] += Math.atan2(imaginary, real);
    slope[0] += ratio[0];
    slope[1] += ratio[1];
  }
  return [value, slope];
}

/**
 * Returns how far from zero the sum of some of the results could well be.
 * @param {Swings} swings
 * @param {number} rounds
 * @param {Stream} results
 */
const reach = ({ mean, variance }, rounds, results) =>
  rounds * (Math.abs(moment(results, 1)) + Math.abs(mean)) +
  8 * Math.sqrt(rounds * (moment(results, 2) + variance)) +
  4 * Math.max(0, ...results.map(({ pays }) => Math.abs(pays)));

/** @type {(swings: Swings) => Stream} */
const losses = ({ streams }) => streams.flat().filter(({ pays }) => pays < 0);

/**
 * @param {Swings} swings
 * @param {number} rounds
 * @param {number} upTo the largest total that will be asked about
 * @returns {(total: number, blurs?: number) => number} the chance of ending below a total, less so many blurs
 */
function chancesBelow(swings, rounds, upTo) {
  const worstLoss = reach(swings, rounds, losses(swings));
  if (!worstLoss || !rounds) return (total) => Number(total > 0);
  const streams = swings.streams.map((stream) =>
    stream.map(({ pays, chance }) => ({ pays: Math.min(pays, worstLoss + upTo), chance })),
  );
  const step = Math.PI / reach(swings, rounds, streams.flat());
  const blur = 4 / (TERMS * step);
  /** @type {{t: number, size: number, angle: number}[]} */
  const terms = [];
  for (let term = 0.5; term < TERMS && (term * step) ** 2 * (rounds * swings.variance + blur ** 2) < 40; term++) {
    const t = term * step;
    const [[logSize, angle]] = cumulant({ ...swings, streams }, [0, -t]);
    const size = Math.exp(rounds * logSize - (blur * t) ** 2 / 2) / term;
    if (size > 1e-12) terms.push({ t, size, angle: rounds * angle });
  }
  return (total, blurs = 0) => {
    const inverse = terms.reduce(
      (all, { t, size, angle }) => all + size * Math.sin(angle - t * (total - blurs * blur)),
      0,
    );
    return Math.min(1, Math.max(0, 0.5 - inverse / Math.PI));
  };
}

/** @type {(swings: Swings, rounds: number) => number} */
export const chanceBehind = (swings, rounds) => chancesBelow(swings, rounds, 0)(0, 3);

/**
 * Returns the totals, in stakes, that these shares of trips end below.
 * @param {Swings} swings
 * @param {number} rounds
 * @param {number[]} shares none so near 1 that the rarest pays matter
 */
export function likelyResults(swings, rounds, shares) {
  const likely = swings.streams.flat().filter(({ pays, chance }) => pays < 0 || rounds * chance > TOO_RARE_TO_CHART);
  const most = reach(swings, rounds, likely);
  const chanceBelow = chancesBelow(swings, rounds, most);
  return shares.map((share) => {
    let [low, high] = [-reach(swings, rounds, losses(swings)), most];
    for (let step = 0; step < 18; step++) {
      const middle = (low + high) / 2;
      [low, high] = chanceBelow(middle) < share ? [middle, high] : [low, middle];
    }
    return (low + high) / 2;
  });
}

/**
 * @param {Swings} swings
 * @param {number} rounds
 * @param {number} bankroll in stakes
 */
export function chanceOfRuin(swings, rounds, bankroll) {
  const [time, largestLoss] = [Math.max(1, rounds), Math.max(1, ...losses(swings).map(({ pays }) => -pays))];
  /** @type {Complex} */
  const t = [2 ** -40, 0];
  while (cumulant(swings, t)[0][0] < DAMPING / time) {
    t[0] *= 2;
    if (t[0] * largestLoss > LARGEST_EXPONENT) return 0;
  }
  const last = Math.min(time, MOST_TERMS_OF_RUIN);
  let total = 0;
  let sums = Array.from({ length: last + 1 }, (_, number) => {
    /** @type {Complex} */
    const q = [DAMPING / time, (Math.PI * number) / time];
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const [[real, angle], slope] = cumulant(swings, t);
      const turns = Math.round((angle - q[1]) / (2 * Math.PI));
      const move = over([real - q[0], angle - q[1] - 2 * Math.PI * turns], slope);
      t[0] -= move[0];
      t[1] -= move[1];
    }
    const [real, imaginary] = exp(q, -1);
    return (total += ((-1) ** number * over(exp(t, -bankroll), [1 - real, -imaginary])[0]) / (number ? 1 : 2));
  }).slice(-Math.min(last, TERMS_AVERAGED) - 1);
  while (sums.length > 1) sums = sums.slice(1).map((each, place) => (each + sums[place]) / 2);
  return Math.min(1, Math.max(0, (Math.exp(DAMPING) * sums[0]) / time));
}
