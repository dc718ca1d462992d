// A verdict for pays and decks that the build never saw. All is chosen on one sample, and reported on another.

import { leftIn, sizeOf } from "../cards.js";
import { costOf } from "../polynomial.js";
import { sharesByDepth } from "./depths.js";
import { drawSample, momentsIn } from "./sample.js";
import { bestTags, idealTags } from "./tags.js";
import { bestTriggers, betsBy, marksIn } from "./triggers.js";

/** @import {Round} from "../results.js" */
/** @import {Bet} from "../streams.js" */
/** @import {Polynomial} from "../oracle.js" */
/** @import {Shown} from "../shown.js" */
/** @import {Table} from "./depths.js" */
/** @import {Sample} from "./sample.js" */
/** @import {Statistic, Triggers} from "./triggers.js" */

/**
 * The counts to try, and the rules that choose among them.
 * @typedef {object} Search
 * @property {number[][][]} groupings ways for cards to share a tag, the simplest first
 * @property {{kind: "spread" | "pairs", groups: number[][]}[]} tallies
 * @property {number} captureMargin
 * @property {number} mostSituations
 * @property {number} mostSituationsWithNoCount
 */
/** @typedef {{shoe: number[], fitting: Sample, reporting: Sample}} Survey */
/** @typedef {{statistic: Statistic, triggers: Triggers, steadiest?: Triggers}} Card */
/** @typedef {{triggers: Triggers, fitted: Round, reported: Round, bet: Bet}} Tried */
/** @typedef {{ceiling: Round, statistic: Statistic | null, tried: Tried[]}} Estimated the trigger for the most money is tried first */

const WORK = 2.5e8; // steps of the polynomial, for each sample
const [FEWEST_DRAWS, MOST_DRAWS] = [1_000, 50_000];
const LEVELS = [1, 2, 3, 4, 6, 9, 12];
const HURDLES = [0.25, 0.5, 0.75, 1, 1.25]; // the least edge to wait for, in mean edges

const FITTING_SHARE = 0.6; // of the draws that report; every change of pay searches these again

/**
 * Real rounds do not start independently of their cards, as these do, and least of all in a small shoe.
 * benchmarks/estimates.js measures the gap.
 * @param {number[]} shoe
 */
const methodError = (shoe) => 0.02 + 0.04 / Math.max(1, sizeOf(shoe) / 52);

/**
 * All that does not depend on the pays.
 * @param {Polynomial | Shown} oracle
 * @param {Table} table
 * @returns {Survey}
 */
export function survey(oracle, table) {
  const cost = oracle.kind === "shown" ? costOf(oracle.bets.flat()) / oracle.bets.length : costOf(oracle.terms);
  const draws = Math.max(FEWEST_DRAWS, Math.min(MOST_DRAWS, Math.round(WORK / cost)));
  const shares = sharesByDepth(table, oracle);
  const [fitting, reporting] = [FITTING_SHARE, 1].map((share, seed) =>
    drawSample(oracle, table.shoe, shares, Math.round(share * draws), seed),
  );
  return { shoe: table.shoe, fitting, reporting };
}

/**
 * @param {Sample} sample
 * @param {number[]} pays
 * @param {number} ofTheMethod its error, as a share of a win
 * @returns {(isBet: (state: number, ev: number) => boolean) => Required<Round>}
 */
function player(sample, pays, ofTheMethod = 0) {
  const [evs, squares] = [momentsIn(sample, pays, 1), momentsIn(sample, pays, 2)];
  return (isBet) => {
    let [mean, spread, frequency, secondMoment] = [0, 0, 0, 0];
    sample.weights.forEach((weight, state) => {
      if (!isBet(state, evs[state])) return;
      mean += weight * evs[state];
      spread += (weight * evs[state]) ** 2;
      frequency += weight;
      secondMoment += weight * squares[state];
    });
    const sampling = Math.sqrt(Math.max(0, spread - mean ** 2 / sample.draws));
    return [mean, Math.hypot(sampling, ofTheMethod * mean), frequency, secondMoment, 0, 0];
  };
}

/**
 * @param {Search} search
 * @param {Statistic} statistic
 */
const mostSituations = (search, { kind }) =>
  kind === "always" ? search.mostSituationsWithNoCount : search.mostSituations;

/**
 * The simplest that comes near the best.
 * @param {Survey} surveyed
 * @param {Float64Array} evs
 * @param {Search} search
 */
function bestCount({ shoe, fitting }, evs, search) {
  const gains = evs.map((ev, state) => ev * fitting.weights[state]);
  /** @param {Statistic} statistic */
  const fitted = (statistic) => ({
    statistic,
    ...bestTriggers(marksIn(statistic, fitting), fitting, gains, mostSituations(search, statistic)),
  });
  const [alike] = search.groupings;
  const ofAlike = idealTags(fitting, evs, shoe, alike);
  /** @param {number[][]} groups */
  function byLevel(groups) {
    const ideal = groups.map(([card]) => ofAlike[alike.findIndex((group) => group.includes(card))]);
    return LEVELS.flatMap((level) => {
      /** @type {(tags: number[]) => Statistic} */
      const trueCount = (tags) => ({ kind: "per-deck", groups, tags, step: level <= 2 ? 0.5 : level <= 6 ? 1 : 2 });
      const tags = bestTags(
        level,
        ideal,
        groups.map((group) => leftIn(shoe, group)),
        (each) => fitted(trueCount(each)).gain,
      );
      return tags ? [trueCount(tags)] : [];
    });
  }
  /** @type {Statistic[]} */
  const simplestFirst = [
    { kind: "always", groups: [], tags: [], step: 1 },
    ...search.groupings.flatMap(byLevel),
    ...search.tallies.map((each) => ({ ...each, tags: [], step: each.kind === "pairs" ? -0.1 : 0.5 })),
  ];
  const counts = simplestFirst.map(fitted);
  const [best, ceiling] = [
    Math.max(...counts.map(({ gain }) => gain)),
    gains.reduce((sum, gain) => sum + Math.max(0, gain), 0),
  ];
  return counts.find(({ gain }) => gain > 0 && gain >= best - Math.min(search.captureMargin * ceiling, best / 10));
}

/**
 * @param {Survey} surveyed
 * @param {number[]} pays net, for each outcome
 * @param {Search} search
 * @returns {Estimated}
 */
export function estimate(surveyed, pays, search) {
  const { fitting, reporting } = surveyed;
  const [evs, fit, report] = [
    momentsIn(fitting, pays, 1),
    player(fitting, pays),
    player(reporting, pays, methodError(surveyed.shoe)),
  ];
  const [ceiling, count] = [report((_, ev) => ev > 0), bestCount(surveyed, evs, search)];
  if (!count) return { ceiling, statistic: null, tried: [] };

  const { statistic, triggers: own } = count;
  const [marks, reportedMarks] = [marksIn(statistic, fitting), marksIn(statistic, reporting)];
  const [mean, , frequency] = fit(betsBy(marks, fitting, own));
  const later = (statistic.kind === "always" ? [] : HURDLES).map((hurdle) => {
    const gains = evs.map((ev, state) => (ev - (hurdle * mean) / frequency) * fitting.weights[state]);
    return bestTriggers(marks, fitting, gains, mostSituations(search, statistic)).triggers;
  });
  const tried = [own, ...later.filter(({ size }) => size)].map((triggers) => {
    const isBet = betsBy(marks, fitting, triggers);
    return {
      triggers,
      fitted: fit(isBet),
      reported: report(betsBy(reportedMarks, reporting, triggers)),
      bet: endings(fitting, pays, isBet),
    };
  });
  return { ceiling, statistic, tried };
}

/**
 * @param {Sample} sample
 * @param {number[]} pays
 * @param {(state: number) => boolean} isBet
 * @returns {Bet}
 */
function endings({ weights, chances: byState }, pays, isBet) {
  const made = weights.map((weight, state) => (isBet(state) ? weight : 0));
  const all = made.reduce((sum, weight) => sum + weight);
  const chances = byState.map((each) => made.reduce((sum, weight, state) => sum + weight * each[state], 0) / all);
  return { share: 1, pays: [...pays, -1], chances: [...chances, Math.max(0, 1 - sizeOf(chances))] };
}
