// A reader's seat: its chips, its marks and what it keeps.

import assert from "node:assert/strict";
import { test } from "node:test";

import { accountFrom, weakest, withNewChips, withNewRecord } from "../../site_src/js/core/blackjack/account.js";
import { numericalChecks } from "../../site_src/js/core/blackjack/checks.js";
import { answer, nextQuestion, questionsFor } from "../../site_src/js/core/blackjack/practice.js";
import { hint, onABet, onAPlay, onLeaving, plannedBet } from "../../site_src/js/core/blackjack/remarks.js";
import { SPLIT, stateOf } from "../../site_src/js/core/blackjack/rules.js";
import { Seat } from "../../site_src/js/core/blackjack/seat.js";
import { Random } from "../../site_src/js/core/random.js";
import { gamesWith, IN_ORDER } from "./games.js";

const RARE = 'early_surrender = "ten"\nlate_surrender = true\ncharlie = 5\nhit_split_aces = true\nresplit_aces = true';
const VARIANTS = ["Free Bet", "Spanish 21", "Australian Pontoon", "Double Exposure", "Power Blackjack"]
  .map((name) => `variant = "${name}"`)
  .concat('variant = "Spanish 21"\ndoubles = 3');
const GAMES = gamesWith("", RARE, "peek = false", ...VARIANTS);
const GAME = GAMES[""];
const [BASIC, RAMP] = GAME.plans;
const INSURING = {
  ...RAMP,
  depthStep: 1,
  indices: { lowest: 0, steps: [{}], insurance: { at_least: true, count: 3 } },
};
const CHOICES = ["hit", "stand", "double", "triple", "quadruple", "split", "rescue", "surrender", "insure", "decline"];

const near = (value, wanted, tolerance = 1e-12) =>
  assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted}`);

function seatWith(values, { chips = 1000, plan = BASIC, gone = [], bet = 10 } = {}) {
  const seat = new Seat(GAME, plan, { ...accountFrom(null), chips }, IN_ORDER);
  seat.round.shoe.stack([...gone, ...values]).dealt = gone.length;
  seat.deal({ bet, sideBets: [] });
  return seat;
}

const LOW_CARDS = [2, 3, 4, 5, 6].flatMap((value) => Array(7).fill(value));

test("a bet of 10, insured for 5, breaks even against a natural", () => {
  const seat = seatWith([9, 1, 9, 10]);
  assert.equal(seat.odds.peeked, false);
  near(seat.odds.chances[5], 96 / 309);
  near(seat.choose("insure").cost, 5 * (1 - (3 * 96) / 309));
  assert.deepEqual([seat.account.chips, seat.account.rounds, seat.account.matches], [1000, 1, 0]);
});

test("insurance at a high count is right, and to decline it costs a counter", () => {
  const marks = [
    [INSURING, "insure"],
    [BASIC, "insure"],
    [INSURING, "decline"],
  ].map(([plan, choice]) => seatWith([9, 1, 9, 9], { plan, gone: LOW_CARDS }).choose(choice));
  assert.deepEqual(
    marks.map(({ isRight }) => isRight),
    [true, true, false],
  );
  near(marks[2].cost, 5 * ((3 * 96) / (309 - LOW_CARDS.length) - 1));
});

test("standing on 4 5 7 against a ten is the better play, and costs nothing", () => {
  const seat = seatWith([4, 10, 5, 9, 7]);
  seat.choose("hit");
  const mark = seat.choose("stand");
  assert.deepEqual([mark.advice, mark.isRight, seat.account.cost, weakest(seat.account)], ["hit", true, 0, []]);
  assert.match(
    onAPlay(seat, { hand: "16 against 10", phase: "playing", choice: "stand" }, mark),
    /to stand was better/,
  );
});

test("a split is priced by the chart, and says so", () => {
  const seat = seatWith([8, 6, 8, 10]);
  const [{ evs }, mark] = [GAME.chart.pairs[7][4], seat.choose("stand")];
  near(mark.cost, 10 * (evs.split - evs.stand));
  assert.match(onAPlay(seat, { hand: "", phase: "playing", choice: "stand" }, mark), /By the chart, for a fresh shoe/);
  assert.match(onAPlay(seat, { hand: "", phase: "playing", choice: "stand" }, { ...mark, cost: 1 }), /cost 1 chip on/);
});

test("the count leaves out the hole card until it is turned", () => {
  const seat = seatWith([10, 6, 10, 5, 6]);
  assert.equal(seat.counter.running, -1);
  seat.choose("stand");
  assert.deepEqual(
    [seat.counter.running, seat.counter.unseen, seat.checkCount(1), seat.checkCount(0)],
    [1, 307, true, false],
  );
});

test("a play that the chips cannot pay for is neither offered nor advised, and the hint says why", () => {
  const seat = seatWith([8, 6, 8, 10], { chips: 15 });
  assert.deepEqual([seat.account.chips, seat.may("split"), seat.may("double")], [5, false, false]);
  assert.equal(hint(seat), "The chart says split, but you have too few chips for that, so stand.");
  assert.equal(seat.choose("stand").cost, 0);
});

test("with too few chips, the plan is still quoted as it is written", () => {
  const seat = seatWith([6, 6, 5, 10, 10], { plan: RAMP, bet: 1000 });
  assert.match(
    onAPlay(seat, { hand: "", phase: "playing", choice: "stand" }, seat.choose("stand")),
    /says double, but you have too few chips for that, so hit/,
  );
  seat.account.chips = 0;
  assert.match(plannedBet(RAMP, seat.plannedStakes[0]), /bets 10, but you have too few chips/);
});

test("a drill asks for the play that was missed, with the plays that were open", () => {
  const seat = seatWith([8, 6, 8, 10, 10], { bet: 1000 });
  seat.choose("hit");
  const [{ cell, advice, barred }] = questionsFor(GAME, seat, IN_ORDER);
  assert.deepEqual([cell, advice, barred.includes("split")], ["Hard 16 v 6", "stand", true]);
});

test("a missed surrender is neither drilled nor cleared where there is none", () => {
  const [there, here] = [
    new Seat(GAMES[RARE], GAMES[RARE].plans[0], accountFrom(null), IN_ORDER),
    seatWith([10, 9, 6, 10, 10]),
  ];
  there.round.shoe.stack([10, 9, 6, 10, 10]);
  there.deal({ bet: 10, sideBets: [] });
  there.choose("hit");
  here.account = there.account;
  assert.ok(here.choose("hit").isRight);
  assert.deepEqual([here.account.weak["Hard 16 v 9"].owed, questionsFor(GAME, here, IN_ORDER)], [2, []]);
});

test("one plan's count is never read as another's", () => {
  const counting = seatWith([10, 6, 3, 10, 10], { plan: INSURING, gone: LOW_CARDS });
  counting.choose("hit");
  const other = new Seat(GAME, { ...INSURING, name: "Another" }, counting.account, IN_ORDER);
  assert.deepEqual(
    [counting, other].map((seat) => questionsFor(GAME, seat, IN_ORDER)[0].count),
    [6, 0],
  );
});

test("a bet is marked by the ramp", () => {
  const marks = [10, 80].map((bet) => seatWith([10, 9, 10, 9], { plan: RAMP, gone: LOW_CARDS, bet }).account);
  assert.deepEqual(
    marks.map(({ bets, rightBets }) => [bets, rightBets]),
    [
      [1, 0],
      [1, 1],
    ],
  );
});

for (const [rules, game] of Object.entries(GAMES)) {
  test(`random play keeps the chips whole, through any reload: ${rules || "the usual rules"}`, () => {
    const random = new Random(3);
    let seat = new Seat(game, game.plans[1], { ...accountFrom(null), chips: 1e6 }, new Random(2));
    let won = 0;
    while (seat.account.rounds < 150) {
      seat.deal({ bet: 2, sideBets: [] });
      while (seat.round.isLive) {
        const [before, again] = [
          seat,
          new Seat(game, seat.plan, accountFrom(JSON.parse(JSON.stringify(seat.account))), random),
        ];
        assert.ok((seat = again).resume(JSON.parse(JSON.stringify(before.saved))));
        assert.deepEqual(
          [seat.account, seat.hint, seat.odds, seat.counter.running],
          [before.account, before.hint, before.odds, before.counter.running],
        );
        const allowed = CHOICES.filter((choice) => seat.may(choice));
        assert.ok(allowed.includes(seat.hint.advice));
        assert.ok(
          Number.isFinite(
            seat.choose(
              seat.may("split") ? "split" : random.below(3) ? seat.hint.advice : allowed[random.below(allowed.length)],
            ).cost,
          ),
        );
      }
      won += 2 * seat.round.result;
    }
    assert.equal(seat.account.chips, 1e6 + won);

    const { account } = seat;
    assert.ok(weakest(account).length > 5);
    for (let question; (question = nextQuestion(questionsFor(game, seat, random), random, question?.cell));)
      answer(question, account, question.advice);
    assert.deepEqual(weakest(account), []);
  });
}

test("the checks pass under rare rules, and with no hole card", () => {
  for (const rules of [RARE, "peek = false", ...VARIANTS])
    assert.deepEqual(
      [...numericalChecks(GAMES[rules], new Random(1))].filter(({ passes }) => !passes),
      [],
    );
});

test("the release's account opens whole, and a damaged one starts afresh", () => {
  const stored = { format: 1, chips: 12.5, rounds: 40, decisions: 50, matches: 48, cost: 1.25 };
  const fresh = accountFrom(null);
  assert.deepEqual(accountFrom(stored), { ...fresh, ...stored, format: 2 });
  for (const damaged of [7, {}, { ...stored, chips: "many" }, { weak: { a: 3, b: { values: [99] } } }])
    assert.deepEqual(accountFrom(damaged), fresh);
  assert.deepEqual(withNewChips(accountFrom(stored)), { ...accountFrom(stored), chips: 1000 });
  assert.deepEqual(withNewRecord(accountFrom(stored)), { ...fresh, chips: 12.5 });
});

test("a wrong bet costs its share of the edge at that count", () => {
  const plan = { ...RAMP, edges: [-0.01, 0, 0, 0, 0.02] };
  const [small, large] = [10, 100].map((bet) => {
    const seat = new Seat(GAME, plan, accountFrom(null), IN_ORDER);
    seat.round.shoe.stack([...LOW_CARDS, 10, 9, 10, 9]).dealt = LOW_CARDS.length;
    return [onABet(plan, seat.deal({ bet, sideBets: [] })), seat.account.cost];
  });
  assert.match(small[0], /bets 80\. Your main bet cost about 1\.4 chips/);
  near(small[1], 1.4);
  assert.deepEqual([/gains about 0\.4 chips/.test(large[0]), large[1]], [true, 0]);
});

test("a missed split index is priced for the cards left", () => {
  const { flags, row } = GAME.chart;
  const place = GAME.rules.columns.indexOf("6") * row.length + stateOf(GAME.rules.player, [10, 10]);
  const plan = { ...RAMP, indices: { lowest: 3, steps: [{}, { [place]: SPLIT }], insurance: null } };
  const gone = [...LOW_CARDS, ...LOW_CARDS];
  const mark = seatWith([10, 6, 10, 9], { plan, gone }).choose("stand");
  assert.deepEqual([flags.slice(2 * place, 2 * place + 2), mark.advice, mark.by], ["00", "split", "an estimate"]);
  assert.ok(mark.cost > 0);
});

const TWO_SPOTS = { ...RAMP, spots: [1, 2, 2, 2, 2], leaveBelow: -1, edges: [-0.01, 0.005, 0.01, 0.015, 0.02] };

test("two spots are staked, insured and paid together, before the other players act", () => {
  const seat = new Seat({ ...GAME, seats: 2 }, TWO_SPOTS, accountFrom(null), IN_ORDER);
  seat.round.shoe.stack([8, 10, 2, 1, 8, 10, 3, 7, 10, 3, 10, 10, 4]);
  seat.deal({ bet: 10, spots: 2, sideBets: [] });
  for (const choice of ["insure", "split", "stand", "double"]) seat.choose(choice);
  assert.equal(seat.account.chips, 1000 - 10 - 40);
  const again = new Seat({ ...GAME, seats: 2 }, TWO_SPOTS, { ...seat.account }, IN_ORDER);
  assert.ok(again.resume(JSON.parse(JSON.stringify(seat.saved))));
  for (const each of [seat, again]) {
    each.choose("stand");
    assert.deepEqual(
      each.round.hands.slice(0, 4).map(({ total }) => total),
      [18, 21, 20, 19],
    );
    assert.equal(each.account.chips, 1000 - 10 + 20 + 10);
  }
});

test("a learner is told when they should have left, and when they left too soon", () => {
  const tens = Array(14).fill(10);
  const seatAfter = (gone) => {
    const seat = new Seat(GAME, TWO_SPOTS, accountFrom(null), IN_ORDER);
    seat.round.shoe.stack([...gone, 10, 10, 10, 10]).dealt = gone.length;
    return seat;
  };
  const missed = seatAfter(tens).deal({ bet: 10, sideBets: [] });
  assert.match(onABet(TWO_SPOTS, missed), /^You should have left\. At a true count of −3 .* cost about 0\.1 chips/);
  const [poor, rich] = [seatAfter(tens), seatAfter(LOW_CARDS)];
  assert.deepEqual([poor.leave(), poor.account.rightBets, poor.round.shoe.dealt], [null, 1, 0]);
  assert.match(onLeaving(TWO_SPOTS, rich.leave()), /not time to leave.*bets 80 on each of 2 spots/);
  assert.deepEqual([rich.account.bets, rich.account.rightBets], [1, 0]);
});
