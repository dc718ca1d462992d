import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Hand } from "../../site_src/js/core/blackjack/rules.js";
import { countFrom, HALF_DECK } from "../../site_src/js/core/blackjack/plan.js";
import { Round } from "../../site_src/js/core/blackjack/round.js";
import { Strategy } from "../../site_src/js/core/blackjack/strategy.js";
import { cardsIn, gamesWith, stacked } from "./games.js";

const CASES = JSON.parse(readFileSync(new URL("../stacked_rounds.json", import.meta.url)));
const GAMES = gamesWith(
  ...new Set(CASES.rounds.flatMap(({ given = "", rule = "" }) => [given, `${given}\n${rule}`.trim()])),
);

function played(cards, rule = "", insures = false) {
  const round = new Round(stacked(cards), GAMES[rule].rules);
  round.deal();
  if (insures) round.insure(true);
  new Strategy(GAMES[rule]).playOut(round);
  return round;
}

const outcome = (cards, ...rest) =>
  (({ result, shoe }) => [result, shoe.dealt])(played(cards + " K".repeat(12), ...rest));

for (const { cards, total, soft } of CASES.totals) {
  test(`the total of ${cards}`, () => {
    const hand = new Hand(GAMES[""].rules.player);
    cardsIn(cards).forEach((card) => hand.add(card));
    assert.deepEqual([hand.total, hand.states.soft[hand.state] > 0], [total, soft]);
  });
}

for (const { name, cards, given = "", rule = "", insures, result, used } of CASES.rounds) {
  test(name, () => {
    assert.deepEqual(outcome(cards, `${given}\n${rule}`.trim(), insures), [result, used]);
    if (rule) assert.notDeepEqual(outcome(cards, given), [result, used]);
  });
}

for (const cards of CASES.void) {
  test(`${cards} runs out, and is finished from the discards`, () => {
    const { phase, shoe } = played(cards);
    assert.deepEqual([phase, shoe.left < 0], ["settled", true]);
  });
}

for (const each of CASES.true_counts) {
  test(`${each.running} with ${each.unseen} unseen`, () =>
    assert.equal(countFrom(each.running, each.unseen, HALF_DECK, "floor"), each.true_count));
}

test("a pair that has hit may not split or double", () => {
  const round = new Round(stacked("6 K 6 9 2 6"), GAMES[""].rules);
  round.deal();
  assert.ok(round.may("split"));
  round.play("hit");
  assert.deepEqual(
    ["hit", "split", "double"].map((action) => round.may(action)),
    [true, false, false],
  );
});
