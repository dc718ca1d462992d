import assert from "node:assert/strict";
import { test } from "node:test";

import { numericalChecks } from "../../site_src/js/core/blackjack/checks.js";
import { BUST, dealerOdds, evOfStanding } from "../../site_src/js/core/blackjack/dealer.js";
import { Random } from "../../site_src/js/core/random.js";
import { accountFrom, NEW_ACCOUNT, Seat } from "../../site_src/js/core/blackjack/seat.js";
import { Simulation } from "../../site_src/js/core/blackjack/simulation.js";
import { gamesWith, IN_ORDER } from "./games.js";

const GAME = gamesWith("")[""];

const near = (value, wanted, tolerance) => assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted}`);

test("50 million hands measure the published edge of 0.43%", () => {
  const { edge, hands, won, lost, pushed } = new Simulation(GAME, "flat", 1).run(50e6).report;
  near(edge.value, 0.0043, 3 * edge.error);
  near(edge.error, 1.15 / Math.sqrt(hands), 0.000002);
  assert.ok(lost > won && won > pushed);
});

test("a seed gives one run, however it is divided", () => {
  const run = (seed, ...parts) => parts.reduce((simulation, hands) => simulation.run(hands), new Simulation(GAME, "hi-lo", seed)).report;
  assert.deepEqual(run(7, 1000, 1, 3999), run(7, 5000));
  assert.notEqual(run(8, 5000).net, run(7, 5000).net);
});

test("the ramp gives the player the edge, and its error is the spread of its runs", () => {
  const edges = Array.from({ length: 200 }, (_, seed) => new Simulation(GAME, "hi-lo", seed).run(30_000).report.edge);
  const mean = edges.reduce((sum, { value }) => sum + value, 0) / edges.length;
  const deviation = Math.sqrt(edges.reduce((sum, { value }) => sum + (value - mean) ** 2, 0) / (edges.length - 1));
  assert.ok(mean < (-3 * deviation) / Math.sqrt(edges.length));
  near(edges[0].error / deviation, 1, 3 / Math.sqrt(2 * edges.length));
});

test("the dealer's odds in an infinite deck", () => {
  const odds = (up, peeked) => dealerOdds(up, [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4], { hitSoft17: false, peeked, isEndless: true });
  near(odds(6, false)[BUST], 0.42315, 5e-6);
  near(odds(10, false)[BUST], 0.21211, 5e-6);
  near(odds(10, true)[BUST], 0.2298, 5e-5);
  near(evOfStanding(16, odds(10, true)), -0.54043, 5e-7);
  near(evOfStanding(16, odds(10, false)), -0.575782, 5e-7);
});

test("the recursion agrees with the analyser on standing with each pair", () => {
  for (const { number, cells } of GAME.chart.rows.filter((row) => row.kind === "pair")) {
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 1].forEach((up, column) => {
      const unseen = [0, ...Array(9).fill(24), 96].map((count, value) => count - 2 * (value === number) - (value === up));
      near(evOfStanding(2 * number, dealerOdds(up, unseen, { hitSoft17: false, peeked: true })), cells[column].evs.stand, 1e-12);
    });
  }
});

const failures = (...how) => [...numericalChecks(GAME, ...how)].filter((check) => !check.passes).map((check) => check.name);

test("the checks pass", () => assert.deepEqual(failures(new Random(1)), []));

test("a check fails when the simulator is broken on purpose", () => {
  const random = new Random(1);
  assert.deepEqual(failures(random, { ...GAME.rules, blackjack_pays: 1.2 }), ["EV of a round from a fresh shoe"]);
  assert.ok(failures(random, { ...GAME.rules, hit_soft_17: true }).includes("Dealer busts with a 6"));
  assert.ok(failures({ below: (bound) => random.below(bound - 3) }).length > 0);
});

function seatWith(values, chips = 1000) {
  const seat = new Seat(GAME, { ...NEW_ACCOUNT, chips }, IN_ORDER);
  seat.round.shoe.stack(values);
  seat.deal(10);
  return seat;
}

test("a bet of 10, insured for 5, breaks even against a natural", () => {
  const seat = seatWith([9, 1, 9, 10]);
  assert.equal(seat.odds.peeked, false);
  near(seat.odds.chances[5], 96 / 309, 1e-12);
  near(seat.choose("insure").cost, 5 * (1 - (3 * 96) / 311), 1e-12);
  assert.deepEqual([seat.chips, seat.account.rounds, seat.account.matches], [1000, 1, 0]);
});

test("the count leaves out the hole card until it is turned", () => {
  const seat = seatWith([10, 6, 10, 5, 6]);
  assert.equal(seat.count.running, -1);
  seat.choose("stand");
  assert.deepEqual(seat.count, { running: 1, decks: 6, trueCount: 0 });
});

test("a play that the chips cannot pay for is neither offered nor advised", () => {
  const seat = seatWith([8, 6, 8, 10], 15);
  assert.deepEqual([seat.chips, seat.may("split"), seat.may("double"), seat.hint], [5, false, false, "stand"]);
  assert.equal(seat.choose("stand").cost, 0);
});

test("random play keeps the chips whole, and every play has a price", () => {
  const [random, seat] = [new Random(3), new Seat(GAME, { ...NEW_ACCOUNT, chips: 1e6 }, new Random(2))];
  let won = 0;
  while (seat.account.rounds < 20_000) {
    seat.deal(2);
    while (seat.round.isLive) {
      const allowed = ["hit", "stand", "double", "split", "insure", "decline"].filter((choice) => seat.may(choice));
      const choice = seat.may("split") && random.below(2) ? "split" : allowed[random.below(allowed.length)];
      assert.ok(allowed.includes(seat.hint));
      assert.ok(seat.round.phase === "insurance" || choice in seat.strategy.cellFor(seat.round).evs);
      seat.choose(choice);
    }
    won += 2 * seat.round.result;
  }
  assert.equal(seat.chips, 1e6 + won);
});

test("a stored account opens whole, and a damaged one starts afresh", () => {
  const stored = { format: 1, chips: 12.5, rounds: 40, decisions: 50, matches: 48, cost: 1.25 };
  assert.deepEqual(accountFrom(stored), stored);
  for (const damaged of [null, 7, {}, { ...stored, chips: "many" }]) assert.deepEqual(accountFrom(damaged), NEW_ACCOUNT);
});
