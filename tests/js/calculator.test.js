import assert from "node:assert/strict";
import { test } from "node:test";

import { Random } from "../../site_src/js/core/random.js";
import { calculate } from "../../site_src/js/core/draws/calculate.js";
import { exactChance } from "../../site_src/js/core/format.js";

const USUAL = {
  hand: "",
  known: "",
  question: "exactly",
  target: "21",
  limit: "",
  draws: "1",
  deck: "standard",
  decks: "1",
  faces: "10",
  ace: "1",
  values: "",
  outs: [],
};
const ask = (inputs) => calculate({ ...USUAL, ...inputs });
const chance = (inputs) => `${ask(inputs).favourable}/${ask(inputs).size}`;

test("the two published examples", () => {
  const blackjack = { hand: "10, 5", known: "7, 7, 10", decks: "2" };
  assert.deepEqual([chance(blackjack), chance({ ...blackjack, question: "at-least" })], ["8/99", "60/99"]);
  assert.equal(ask({ ...blackjack, question: "at-least" }).favourableButBusting, 52);
  assert.equal(chance({ ...blackjack, question: "within", target: "17", limit: "21" }), "39/99");
  const custom = {
    hand: "8, 9, 7",
    known: "5, 8",
    deck: "custom",
    values: "1 2 3 4 5 6 7 8 9 10",
    decks: "2",
    target: "30",
  };
  assert.deepEqual([chance(custom), chance({ ...custom, question: "at-least" })], ["2/15", "6/15"]);
});

test("cards as people type them", () => {
  for (const hand of [
    "10, 7",
    "K 7",
    "t;7",
    " 10 ,7, ",
    "K♥️ 7♠",
    "Kh7s",
    "K7",
    "Jack 7",
    "10+7",
    "K-7",
    "K ♥ 7",
    "10, 7.",
    "10h\t7",
  ])
    assert.equal(ask({ hand }).goal.total, 17, hand);
  assert.deepEqual(ask({ hand: "a;t", ace: "soft" }).goal, { target: 21, limit: 21, total: 21, isSoft: true });
  assert.equal(ask({ hand: "11 13 Q", faces: "ranked" }).goal.total, 36);
  assert.equal(ask({ known: "10 ".repeat(12) + "K K K K" }).size, 36);
});

test("a soft ace", () => {
  assert.equal(chance({ hand: "10", ace: "soft" }), "4/51");
  assert.equal(chance({ hand: "A 5", ace: "soft" }), "3/50");
  assert.equal(ask({ hand: "A 5", ace: "soft" }).busting, 0);
});

test("with no limit typed, a soft ace counts 11 up to 21", () => {
  const atLeast17 = { ace: "soft", question: "at-least", target: "17" };
  assert.deepEqual(ask({ ...atLeast17, hand: "A 7" }).goal, { target: 17, limit: 21, total: 18, isSoft: true });
  assert.equal(chance({ ...atLeast17, hand: "A 5" }), "18/50");
  assert.equal(ask({ ...atLeast17, hand: "A 7", limit: "17" }).goal.total, 8);
  assert.equal(ask({ ...atLeast17, hand: "A 7", target: "31" }).goal.limit, 31);
});

test("only a certain chance prints as 0 or 100", () => {
  const printed = [0n, 1n, 10n ** 20n - 1n, 10n ** 20n].map((top) => exactChance(top, 10n ** 20n));
  assert.deepEqual(printed, ["0.00%", "under 0.01%", "over 99.99%", "100.00%"]);
});

test("outs count once, and a flush draw comes in 35% of the time", () => {
  const flush = { hand: "AhKh", known: "7h 2h 9c", question: "outs", outs: ["hearts"], draws: "2" };
  assert.deepEqual([chance(flush), ask(flush).lookAhead().within], ["9/47", [378n, 1081n]]);
  assert.equal(chance({ ...flush, outs: ["hearts", "A", "10"] }), "15/47");
});

for (const [inputs, field, message] of [
  [{ hand: "10, X" }, "hand", /“X” is not a card/],
  [{ hand: "25" }, "hand", /“25” is not a card/],
  [{ hand: "12" }, "hand", /no card worth 12/],
  [{ hand: "11", faces: "ranked", ace: "soft" }, "hand", /jack or an ace/],
  [{ hand: "7h 7h" }, "hand", /Too many of 7♥: the deck holds 1/],
  [{ hand: "K K K", known: "K K" }, "known", /Too many of K: the deck holds 4/],
  [{ deck: "custom", values: " , " }, "values", /empty/],
  [{ deck: "custom", values: "1,000 2,000" }, "values", /Write 1000 for one card, or 1, 000 for two/],
  [{ deck: "custom", values: "500 1,500" }, "values", /“1,500” could mark thousands/],
  [{ deck: "custom", values: "1 2.5" }, "values", /not a whole number/],
  [{ deck: "custom", values: "1 2", hand: "3" }, "hand", /holds no 3/],
  [{ deck: "custom", values: "1 2", hand: "1", known: "2" }, "known", /No card is left/],
  [{ hand: "jacks" }, "hand", /“jacks” is not a card/],
  [{ decks: "9" }, "decks", /1 to 8/],
  [{ target: "" }, "target", /whole number/],
  [{ limit: "20" }, "limit", /below the target/],
  [{ question: "outs" }, "outs", /Pick/],
  [{ question: "outs", outs: ["hearts"], hand: "A" }, "hand", /needs one/],
  [{ faces: "ranked", decks: "8", target: "500", draws: "10" }, "draws", /too many ways/],
  [{ known: "2 ".repeat(3000) }, "known", /limit/],
]) {
  test(`a message at ${field}: ${message.source}`, () =>
    assert.throws(() => ask(inputs).lookAhead(), { field, message }));
}

test("several draws, against dealing every order", () => {
  const random = new Random(4);
  for (let trial = 0; trial < 150; trial++) {
    const values = Array.from({ length: 4 + random.below(4) }, () => random.below(9) - 2);
    const [target, slack, draws] = [random.below(12), random.below(3), 1 + random.below(4)];
    const question = ["exactly", "at-least", "within"][trial % 3];
    const wins = (total) =>
      total === target ||
      (total > target && question !== "exactly" && (question === "at-least" || total <= target + slack));
    const slowly = (total, left, more) =>
      left.reduce((sum, value, index) => {
        const goesOn = more > 1 && total + value <= target + slack;
        return (
          sum +
          (wins(total + value)
            ? 1
            : goesOn
              ? slowly(
                  total + value,
                  left.filter((_, other) => other !== index),
                  more - 1,
                )
              : 0) /
            left.length
        );
      }, 0);
    const [top, bottom] = ask({
      deck: "custom",
      values: values.join(),
      question,
      target: `${target}`,
      limit: `${target + slack}`,
      draws: `${draws}`,
    }).lookAhead().within;
    assert.ok(Math.abs(Number(top) / Number(bottom) - slowly(0, values, draws)) < 1e-12);
  }
});
