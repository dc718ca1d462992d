// The estimate's fast parts, against slow and obvious ones.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readCount } from "../../site_src/js/core/counts.js";
import { sharesByDepth } from "../../site_src/js/core/estimate/depths.js";
import { drawSample } from "../../site_src/js/core/estimate/sample.js";
import { nearestBalanced } from "../../site_src/js/core/estimate/tags.js";
import { bestTriggers, betsBy, marksIn } from "../../site_src/js/core/estimate/triggers.js";
import { placed, tableAt } from "../../site_src/js/core/my-table.js";
import { Random } from "../../site_src/js/core/random.js";

const DECK = [...Array(52).keys()];
const SHOE = DECK.map(() => 2);
const byKey = (kinds, key) => Array.from({ length: kinds }, (_, kind) => DECK.filter((card) => key(card) === kind));
const RANKS = byKey(13, (card) => card >> 2);
const ACE_NEXT = {
  kind: "polynomial",
  groups: [RANKS[0]],
  terms: [[0, 1, 0, 0]],
  pays: [11],
  cardsNeeded: 3,
  safeDepth: 0,
  shortestRound: 3,
};
const TABLE = { shoe: SHOE, cut: 20, extraRound: false, burn: 2, burnPerRound: 1, usualRound: 0, lastRound: null };
const sample = drawSample(ACE_NEXT, SHOE, sharesByDepth(TABLE, ACE_NEXT), 2000, 4);

test("rounds of a fixed length start where a dealer would start them", () => {
  for (const changes of [{}, { extraRound: true }, { lastRound: 5 }, { cut: 0 }]) {
    const table = { ...TABLE, ...changes };
    const [starts, expected] = [[], new Float64Array(105)];
    for (let undealt = 102; undealt >= 3 && undealt + 3 * table.extraRound > table.cut; undealt -= 3)
      starts.push(undealt + 2 + starts.length);
    for (const unseen of starts.slice(0, table.lastRound ?? Infinity)) expected[unseen] = 1 / starts.length;
    assert.deepEqual(sharesByDepth(table, ACE_NEXT), expected);
  }
});

test("a sample's weights stand for every round, and its chances are its states'", () => {
  assert.ok(Math.abs(sample.weights.reduce((sum, weight) => sum + weight) - 1) < 0.02);
  sample.states.forEach((left, state) =>
    assert.equal(sample.chances[0][state], (left[0] + left[1] + left[2] + left[3]) / sample.unseen[state]),
  );
});

test("a count bets where its card would, and no other trigger wins more", () => {
  const hiLo = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1];
  const gains = sample.chances[0].map((chance, state) => (12 * chance - 1) * sample.weights[state]);
  for (const [statistic, triggers] of [
    [{ kind: "per-deck", groups: RANKS, tags: hiLo, step: 0.5 }, [-4, 0, 3, 8]],
    [{ kind: "spread", groups: byKey(4, (card) => card % 4), tags: [], step: 0.5 }, [6, 13]],
    [{ kind: "pairs", groups: RANKS, tags: [], step: -0.1 }, [-140, -150 + 1, -130]],
  ]) {
    const marks = marksIn(statistic, sample);
    const best = bestTriggers(marks, sample, gains, 1).gain;
    for (const trigger of triggers) {
      const card = {
        statistic: statistic.kind,
        tags: DECK.map((each) => statistic.tags[each >> 2] ?? 0),
        start: 0,
        tallies: statistic.tags.length ? [] : statistic.groups,
        comparison: statistic.step > 0 ? ">=" : "<=",
        thresholds: [[0, trigger * statistic.step, 0]],
        situations: [],
      };
      const [isBet, slow] = [
        betsBy(marks, sample, new Map([["", trigger]])),
        sample.states.map((left) => readCount(card, SHOE, [...left]).bets),
      ];
      assert.deepEqual(
        slow.map((_, state) => isBet(state)),
        slow,
      );
      assert.ok(slow.includes(true) && slow.includes(false));
      assert.ok(slow.reduce((sum, bets, state) => sum + bets * gains[state], 0) <= best + 1e-12);
    }
  }
});

test("the nearest balanced tags are the nearest of them all", () => {
  const [random, sizes, choices] = [new Random(1), [4, 4, 1, 3, 16], [-2, -1, 0, 1, 2]];
  const all = sizes.reduce((some) => some.flatMap((tags) => choices.map((tag) => [...tags, tag])), [[]]);
  const balanced = all.filter((tags) => tags.reduce((sum, tag, group) => sum + tag * sizes[group], 0) === 0);
  for (let trial = 0; trial < 50; trial++) {
    const wanted = sizes.map(() => random.below(4001) / 1000 - 2);
    const distance = (tags) => tags.reduce((sum, tag, group) => sum + sizes[group] * (tag - wanted[group]) ** 2, 0);
    assert.equal(distance(nearestBalanced(wanted, sizes, () => choices)), Math.min(...balanced.map(distance)));
  }
});

test("a cut that is kept as a share dealt comes back as the same cut", () => {
  for (const size of [52, 288, 416, 1248]) {
    const terms = { own: { cut: 0 }, size, lastCut: size - 1, mostStake: null, plans: [], places: { dealt: "dealt" } };
    for (let cut = 0; cut <= 0.99 * size; cut++)
      assert.equal(tableAt(terms, placed({ cut: String(cut) }, terms)).cut, cut);
  }
});
