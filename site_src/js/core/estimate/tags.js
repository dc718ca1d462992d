// Searches for the balanced tags of each level.

import { leftIn, sizeOf } from "../cards.js";
import { leftOf } from "./triggers.js";

/** @import {Sample} from "./sample.js" */

const SCALES = [0.75, 0.9, 1, 1.15, 1.35, 1.6, 2, 3]; // of the largest ideal tag, to the level
const HIGHEST_CLIMBED = 3; // above this level, rounding the ideal tags loses little
const MOST_CLIMBS = 3;

/**
 * How much more of each group has been seen in the states that favour the player than in all, for each card.
 * @param {Sample} sample
 * @param {Float64Array} evs
 * @param {number[]} shoe
 * @param {number[][]} groups
 */
export function idealTags(sample, evs, shoe, groups) {
  const { weights, unseen, situations, situationOf } = sample;
  // A situation that is good or bad whatever the count has no say.
  const [good, all] = [situations.map(() => 0), situations.map(() => Number.MIN_VALUE)];
  weights.forEach((weight, state) => {
    all[situationOf[state]] += weight;
    good[situationOf[state]] += weight * Number(evs[state] > 0);
  });
  const says = weights.map(
    (weight, state) => weight * (Number(evs[state] > 0) - good[situationOf[state]] / all[situationOf[state]]),
  );
  return groups.map((group) => {
    const [left, share] = [leftOf(sample, group), leftIn(shoe, group) / sizeOf(shoe)];
    return says.reduce((sum, say, state) => sum + say * (1 - left[state] / unseen[state] / share), 0);
  });
}

/**
 * Whole tags, as near to these as any that add up to zero over the shoe.
 * @param {number[]} wanted
 * @param {number[]} sizes
 * @param {(group: number) => number[]} choices
 */
export function nearestBalanced(wanted, sizes, choices) {
  /** @typedef {{distance: number, tag: number, before: Path | null}} Path */
  /** @type {Map<number, Path>} the best tags so far, by their sum */
  let paths = new Map([[0, { distance: 0, tag: 0, before: null }]]);
  sizes.forEach((size, group) => {
    /** @type {Map<number, Path>} */
    const longer = new Map();
    for (const tag of choices(group)) {
      for (const [sum, before] of paths) {
        const distance = before.distance + size * (tag - wanted[group]) ** 2;
        if (distance < (longer.get(sum + size * tag)?.distance ?? Infinity))
          longer.set(sum + size * tag, { distance, tag, before });
      }
    }
    paths = longer;
  });
  const tags = [];
  for (let path = paths.get(0); path?.before; path = path.before) tags.unshift(path.tag);
  return tags;
}

/**
 * Rounds the ideal tags at several scales, and then moves one tag at a time for as long as that wins more.
 * @param {number} level
 * @param {number[]} ideal
 * @param {number[]} sizes
 * @param {(tags: number[]) => number} gainOf
 * @returns {number[] | undefined} nothing where no balanced tags win
 */
export function bestTags(level, ideal, sizes, gainOf) {
  const [largest, tried] = [Math.max(...ideal.map(Math.abs)), new Set()];
  /** @type {{tags?: number[], gain: number, wanted: number[]}} */
  let best = { gain: 0, wanted: ideal };
  /** @type {(wanted: number[], moved?: number, to?: number) => void} */
  function attempt(wanted, moved = -1, to = 0) {
    /** @param {number} group */
    const near = (group) =>
      [-2, -1, 0, 1, 2].map((step) => Math.round(Math.max(-level, Math.min(level, wanted[group]))) + step);
    const tags = nearestBalanced(wanted, sizes, (group) =>
      (group === moved ? [to] : near(group)).filter((tag) => Math.abs(tag) <= level),
    );
    if (!tags.some(Boolean) || tried.has(tags.join())) return;
    tried.add(tags.join());
    const gain = gainOf(tags);
    if (gain > best.gain) best = { tags, gain, wanted };
  }

  for (const scale of largest ? SCALES : []) attempt(ideal.map((tag) => (scale * level * tag) / largest));
  for (let climb = 0; level <= HIGHEST_CLIMBED && climb < MOST_CLIMBS; climb++) {
    const { tags, wanted } = best;
    const between = (tags ?? []).map((tag, group) => (tag + wanted[group]) / 2);
    tags?.forEach((tag, group) => [-1, 1].forEach((step) => attempt(between, group, tag + step)));
    if (best.tags === tags) break;
  }
  return best.tags;
}
