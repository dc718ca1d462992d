import assert from "node:assert/strict";
import { test } from "node:test";

import { kellyShare } from "../../site_src/js/core/kelly.js";
import { chanceBehind, likelyResults } from "../../site_src/js/core/trip.js";

const NO_MAIN_BET = { mean: 0, variance: 0 };

/** The slow, obvious way: the chance of every whole total, round by round. */
function byConvolution(streams, rounds) {
  let totals = new Map([[0, 1]]);
  for (let round = 0; round < rounds; round++) {
    for (const stream of streams) {
      const results = [...stream, { pays: 0, chance: 1 - stream.reduce((sum, { chance }) => sum + chance, 0) }];
      const next = new Map();
      for (const [total, soFar] of totals) {
        for (const { pays, chance } of soFar > 1e-13 ? results : [])
          next.set(total + pays, (next.get(total + pays) ?? 0) + soFar * chance);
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
    assert.ok(Math.abs(chanceBehind({ streams, ...NO_MAIN_BET }, rounds) - byConvolution(streams, rounds)) < 0.001);
  });
}

test("a main bet alone is a bell curve", () => {
  assert.ok(Math.abs(chanceBehind({ streams: [], mean: -0.01, variance: 1 }, 10_000) - 0.84134) < 0.001);
});

test("Kelly's share of a plain bet is its edge over its odds", () => {
  assert.ok(Math.abs(kellyShare([stream([40, 0.1 * 0.026], [-1, 0.1 * 0.974])]) - (41 * 0.026 - 1) / 40) < 1e-12);
  assert.equal(kellyShare([stream([40, 0.02], [-1, 0.98])]), 0);
});

test("beside a main bet, Kelly's share is the best of every stake, or none", () => {
  const bet = stream([25, 0.1 * 0.042], [-1, 0.1 * 0.958]);
  const [results, mainResults] = [[...bet, { pays: 0, chance: 0.9 }], stream([1, 0.494], [-1, 0.506])];
  const found = [1e-5, 5e-4, 1e-3, 2e-3, 1e-2].map((main) => {
    const growth = (share) =>
      results.reduce(
        (sum, one) =>
          sum +
          mainResults.reduce(
            (part, other) => part + one.chance * other.chance * Math.log(1 + share * one.pays + main * other.pays),
            0,
          ),
        0,
      );
    const best = Array.from({ length: 2000 }, (_, step) => step * 1e-5).reduce((one, other) =>
      growth(other) > growth(one) ? other : one,
    );
    const share = kellyShare([bet], { mean: -0.012 * main, secondMoment: main ** 2, product: 0.0092 * -0.012 * main });
    assert.ok(Math.abs(share - (growth(best) > 0 ? best : 0)) < 1e-5, `${main}`);
    return share > 0;
  });
  assert.deepEqual(found, [true, true, true, false, false]);
});

test("a limit too low to pay for the main bet means no bet", () => {
  const [bet, main] = [[stream([25, 0.0042], [-1, 0.0958])], { mean: -6e-6, secondMoment: 0, product: 0 }];
  assert.deepEqual([kellyShare(bet, main, 1e-3), kellyShare(bet, main, 5e-4)], [1e-3, 0]);
});

test("likely results follow a normal curve, or the real pays where there are some", () => {
  const [low, middle] = likelyResults({ streams: [], mean: 0.02, variance: 16 }, 2500, [0.05, 0.5]);
  assert.ok(Math.abs(low - (50 - 1.6449 * 200)) < 1 && Math.abs(middle - 50) < 1);
  // In 100 rounds the pay comes once or more 39% of the time, twice or more 9%, and three times or more 1.4%.
  const streams = [
    [
      { pays: 300, chance: 0.005 },
      { pays: -1, chance: 0.995 },
    ],
  ];
  assert.deepEqual(
    likelyResults({ streams, ...NO_MAIN_BET }, 100, [0.5, 0.75, 0.95]).map(Math.round),
    [-100, 201, 502],
  );
});
