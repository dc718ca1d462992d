// Reads a count in every state of a sample, and finds the triggers that win most. The tests hold it to ../counts.js.

import { leftIn } from "../cards.js";
import { TIE } from "../counts.js";

/** @import {Sample} from "./sample.js" */

/**
 * A count without its triggers, which are whole numbers of steps. With a step below zero, it bets on low values.
 * @typedef {object} Statistic
 * @property {"always" | "per-deck" | "spread" | "pairs"} kind
 * @property {number[][]} groups of cards that share a tag or a tally
 * @property {number[]} tags
 * @property {number} step
 */
/** @typedef {Map<string, number>} Triggers by situation, in steps. One that is left out is never bet on */

export const LOWEST = -150; // a trigger here is always met
const MARKS = 1 - 2 * LOWEST;

/** @type {WeakMap<Sample, Map<string, Int16Array>>} */
const tallied = new WeakMap();

/**
 * How many cards of a group are unseen, in each state.
 * @param {Sample} sample
 * @param {number[]} group
 */
export function leftOf(sample, group) {
  const known = tallied.get(sample) ?? new Map();
  tallied.set(sample, known);
  if (!known.has(group.join()))
    known.set(group.join(), new Int16Array(sample.states.map((left) => leftIn(left, group))));
  return /** @type {Int16Array} */ (known.get(group.join()));
}

/**
 * The highest trigger that the count meets, in each state.
 * @param {Statistic} statistic whose tags are balanced
 * @param {Sample} sample
 */
export function marksIn({ kind, groups, tags, step }, sample) {
  const { unseen } = sample;
  const [left, marks] = [groups.map((group) => leftOf(sample, group)), new Int32Array(unseen.length)];
  if (kind === "always") return marks.fill(LOWEST);
  // Balanced tags add up to zero, so those seen are those left with the sign changed.
  tags.forEach((tag, group) => {
    const count = left[group];
    for (let state = 0; tag && state < marks.length; state++) marks[state] -= tag * count[state];
  });
  for (let state = 0; state < marks.length; state++) {
    const value =
      kind === "per-deck" ? (52 * marks[state]) / unseen[state] : ofTallies(kind, left, state, unseen[state]);
    marks[state] = Math.max(LOWEST, Math.min(-LOWEST, Math.floor(value / step + TIE)));
  }
  return marks;
}

/** @type {(kind: "spread" | "pairs", left: Int16Array[], state: number, unseen: number) => number} */
function ofTallies(kind, left, state, unseen) {
  let [least, most, pairs] = [Infinity, 0, 0];
  for (const tally of left) {
    least = Math.min(least, tally[state]);
    most = Math.max(most, tally[state]);
    pairs += tally[state] * (tally[state] - 1);
  }
  return kind === "spread" ? (52 * (most - least)) / unseen : (unseen * (unseen - 1)) / pairs;
}

/**
 * @param {Int32Array} marks
 * @param {Sample} sample
 * @param {Float64Array} gains of a bet in each state, weighted
 * @param {number} mostSituations
 * @returns {{triggers: Triggers, gain: number}}
 */
export function bestTriggers(marks, { situations, situationOf }, gains, mostSituations) {
  const byMark = new Float64Array(situations.length * MARKS);
  for (let state = 0; state < marks.length; state++)
    byMark[situationOf[state] * MARKS + marks[state] - LOWEST] += gains[state];
  const found = situations.map((name, situation) => {
    let [trigger, gain, above] = [0, 0, 0];
    for (let mark = -LOWEST; mark >= LOWEST; mark--) {
      above += byMark[situation * MARKS + mark - LOWEST];
      if (above > gain) [trigger, gain] = [mark, above];
    }
    return { name, trigger: gain === above ? LOWEST : trigger, gain };
  });
  const listed = found
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, mostSituations);
  return {
    triggers: new Map(listed.map(({ name, trigger }) => [name, trigger])),
    gain: listed.reduce((sum, { gain }) => sum + gain, 0),
  };
}

/**
 * @param {Int32Array} marks
 * @param {Sample} sample
 * @param {Triggers} triggers
 * @returns {(state: number) => boolean}
 */
export function betsBy(marks, { situations, situationOf }, triggers) {
  const bySituation = situations.map((name) => triggers.get(name) ?? Infinity);
  return (state) => marks[state] >= bySituation[situationOf[state]];
}
