import assert from "node:assert/strict";
import { test } from "node:test";

import { chanceBelowZero, kellyShare } from "../../site_src/js/core/swings.js";

const NO_MAIN_BET = { mean: 0, variance: 0 };

/** The slow, obvious way: the chance of every whole total, round by round. */
function byConvolution(streams, rounds) {
  let totals = new Map([[0, 1]]);
  for (let round = 0; round < rounds; round++) {
    for (const stream of streams) {
      const results = [...stream, { pays: 0, chance: 1 - stream.reduce((sum, { chance }) => sum + chance, 0) }];
      const next = new Map();
      for (const [total, soFar] of totals) {
        for (const { pays, chance } of soFar > 1e-13 ? results : []) next.set(total + pays, (next.get(total + pays) ?? 0) + soFar * chance);
      }
      totals = next;
    }
  }
  return [...totals].reduce((sum, [total, chance]) => sum + (total < 0 ? chance : 0), 0);
}

const stream = (...pairs) => pairs.map(([pays, chance]) => ({ pays, chance }));

const CASES = {
  "a long shot": [[stream([40, 0.0024], [-1, 0.089])], 640],
  "a bet that is seldom made": [[stream([9, 0.0001], [-1, 0.0008])], 640],
  "a jackpot": [[stream([1e6, 1e-7], [4, 0.01], [-1, 0.05])], 400],
  "two bets": [[stream([40, 0.002], [-1, 0.09]), stream([25, 0.002], [-1, 0.045])], 300],
  "one round": [[stream([1, 0.3], [-2, 0.2])], 1],
  "no loss": [[stream([1, 0.3])], 10],
};

for (const [name, [streams, rounds]] of Object.entries(CASES)) {
  test(`the chance of being behind, for ${name}`, () => {
    assert.ok(Math.abs(chanceBelowZero(streams, NO_MAIN_BET, rounds) - byConvolution(streams, rounds)) < 0.001);
  });
}

test("a main bet alone is a bell curve", () => {
  assert.ok(Math.abs(chanceBelowZero([], { mean: -0.01, variance: 1 }, 10_000) - 0.84134) < 0.001);
});

test("Kelly's share of a plain bet is its edge over its odds", () => {
  assert.ok(Math.abs(kellyShare([stream([40, 0.1 * 0.026], [-1, 0.1 * 0.974])]) - (41 * 0.026 - 1) / 40) < 1e-12);
  assert.equal(kellyShare([stream([40, 0.02], [-1, 0.98])]), 0);
});
