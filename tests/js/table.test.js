import assert from "node:assert/strict";
import { test } from "node:test";

import { numericalChecks } from "../../site_src/js/core/blackjack/checks.js";
import { chanceToBust, dealerOdds, evOfStanding } from "../../site_src/js/core/blackjack/dealer.js";
import { Luck } from "../../site_src/js/core/blackjack/luck.js";
import { stateOf } from "../../site_src/js/core/blackjack/rules.js";
import { Random } from "../../site_src/js/core/random.js";
import { Simulation } from "../../site_src/js/core/blackjack/simulation.js";
import { gamesWith } from "./games.js";

const [GAME, SIX_TO_FIVE, HITS] = Object.values(gamesWith("", 'blackjack_pays = "6 to 5"', "hit_soft_17 = true"));
const payOf = (...values) => GAME.rules.player.pay[stateOf(GAME.rules.player, values)];
const [FLAT, RAMP] = GAME.plans;

const near = (value, wanted, tolerance) =>
  assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted}`);

test("50 million hands measure the published edge of 0.43%", () => {
  const { edge, hands, won, lost, pushed } = new Simulation(GAME, FLAT, 1).run(50e6).report;
  near(edge.value, 0.0043, 3 * edge.error);
  near(edge.error, 1.15 / Math.sqrt(hands), 0.000002);
  assert.ok(lost > won && won > pushed);
});

test("a seed gives one run, however it is divided", () => {
  const run = (seed, ...parts) =>
    parts.reduce((simulation, hands) => simulation.run(hands), new Simulation(GAME, RAMP, seed)).report;
  assert.deepEqual(run(7, 1000, 1, 3999), run(7, 5000));
  assert.notEqual(run(8, 5000).net, run(7, 5000).net);
});

test("the ramp gives the player the edge, and its error is the spread of its runs", () => {
  const edges = Array.from({ length: 200 }, (_, seed) => new Simulation(GAME, RAMP, seed).run(30_000).report.edge);
  const mean = edges.reduce((sum, { value }) => sum + value, 0) / edges.length;
  const deviation = Math.sqrt(edges.reduce((sum, { value }) => sum + (value - mean) ** 2, 0) / (edges.length - 1));
  assert.ok(mean < (-3 * deviation) / Math.sqrt(edges.length));
  near(edges[0].error / deviation, 1, 3 / Math.sqrt(2 * edges.length));
});

test("the dealer's odds in an infinite deck", () => {
  const odds = (up, peeked) =>
    dealerOdds(GAME.rules, [up], [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4], { peeked, isEndless: true });
  near(chanceToBust(odds(6, false)), 0.42315, 5e-6);
  near(chanceToBust(odds(10, false)), 0.21211, 5e-6);
  near(chanceToBust(odds(10, true)), 0.2298, 5e-5);
  near(evOfStanding(payOf(10, 6), odds(10, true)), -0.54043, 5e-7);
  near(evOfStanding(payOf(10, 6), odds(10, false)), -0.575782, 5e-7);
});

test("the recursion agrees with the analyser on standing with each pair", () => {
  for (const { number, cells } of GAME.wholeChart.rows.filter((row) => row.kind === "pair")) {
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 1].forEach((up, column) => {
      const unseen = [0, ...Array(9).fill(24), 96].map(
        (count, value) => count - 2 * (value === number) - (value === up),
      );
      near(
        evOfStanding(payOf(number, number), dealerOdds(GAME.rules, [up], unseen, { peeked: true })),
        cells[column].evs.stand,
        1e-12,
      );
    });
  }
});

const failures = (...how) =>
  [...numericalChecks(GAME, ...how)].filter((check) => !check.passes).map((check) => check.name);

test("the checks pass", () => assert.deepEqual(failures(new Random(1)), []));

test("a check fails when the simulator is broken on purpose", () => {
  const random = new Random(1);
  assert.deepEqual(failures(random, SIX_TO_FIVE.rules), ["EV of a round from a fresh shoe"]);
  assert.ok(failures(random, HITS.rules).includes("Dealer busts with a 6"));
  assert.ok(failures({ below: (bound) => random.below(bound - 3) }).length > 0);
});

test("luck averages zero, at high counts and low, and takes nearly all of the swings with it", () => {
  const insures = { lowest: 0, steps: [{}], insurance: { at_least: true, count: 0 } };
  for (const [rules, seats] of Object.entries({ "": 1, 'peek = false\nearly_surrender = "ten"': 3 })) {
    const game = { ...gamesWith(rules)[rules], decks: 1, cardsBehindCut: 26, seats };
    const simulation = new Simulation(game, { ...RAMP, spots: [1, 2, 2, 2, 2], indices: insures }, 1);
    const [{ round }, sums] = [simulation.counter, [0, 1].map(() => ({ luck: 0, squares: 0, left: 0 }))];
    const luck = new Luck(game, round);
    for (let hand = 0; hand < 3e6; hand++) {
      simulation.playARound();
      const [own, sum] = [luck.ofTheRound(), sums[round.spots - 1]];
      sum.luck += own;
      sum.squares += own ** 2;
      sum.left += (round.result - own) ** 2;
    }
    for (const { luck: total, squares, left } of sums) {
      near(total, 0, 3 * Math.sqrt(squares));
      assert.ok(left < 0.05 * squares, `${left / squares}`);
    }
  }
});
