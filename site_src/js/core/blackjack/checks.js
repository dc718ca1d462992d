// Exact values beside the simulator's. Each exact value comes by a path that deals no card.

import { sizeOf } from "../cards.js";
import { byValue, chanceToBust, dealerOdds, evOfStanding, Lab } from "./dealer.js";
import { Round } from "./round.js";
import { ACE, stateOf, TEN } from "./rules.js";
import { cardsOf, Shoe } from "./shoe.js";
import { Strategy } from "./strategy.js";

/** @import {Game} from "./strategy.js" */

/** A sound simulator strays this far on about one check in 16,000. */
export const ERRORS_ALLOWED = 4;
const TRIALS = 500_000;

/** @typedef {{name: string, exact: number, measured: number, tolerance: number, trials: number, passes: boolean}} Check */

/**
 * @param {string} name
 * @param {number} exact
 * @param {number} trials
 * @param {() => number} trial
 * @returns {Check}
 */
function check(name, exact, trials, trial) {
  let [sum, squares] = [0, 0];
  for (let count = 0; count < trials; count++) {
    const value = trial();
    sum += value;
    squares += value * value;
  }
  const measured = sum / trials;
  const tolerance = ERRORS_ALLOWED * Math.sqrt((squares / trials - measured ** 2) / trials);
  return { name, exact, measured, tolerance, trials, passes: Math.abs(measured - exact) <= tolerance };
}

/**
 * @param {Game} game
 * @param {import("./shoe.js").Chance} chance
 * @param {Game["rules"]} dealtBy the rules that the simulator follows, which ought to be the game's
 * @returns {Generator<Check>}
 */
export function* numericalChecks(game, chance, dealtBy = game.rules) {
  const [strategy, cards, { rules }] = [new Strategy(game), cardsOf(game), game];
  const [fresh, size] = [byValue(cards), cards.length];

  /**
   * @param {number[]} first the player's card, the up card, and the player's second
   * @param {(round: Round) => number} measure
   */
  function rounds(first, measure) {
    const round = new Round(new Shoe(cards, chance).stack(first), dealtBy);
    return () => {
      round.shoe.shuffle();
      round.deal();
      return measure(round);
    };
  }
  const byChart = (/** @type {Round} */ round) => strategy.playOut(round);

  yield check(
    "Chance of a natural",
    (2 * fresh[ACE] * fresh[TEN]) / (size * (size - 1)),
    TRIALS,
    rounds([], (round) => Number(round.hand.total === 21)),
  );

  for (const [name, up, peeked, isEndless] of /** @type {const} */ ([
    ["Dealer busts with a 6", 6, false, false],
    [`Dealer busts with an ace${rules.peeks ? ", after the peek" : ""}`, ACE, rules.peeks, false],
    ["Dealer busts with a ten, infinite deck", TEN, false, true],
  ])) {
    const lab = new Lab({ ...game, rules: dealtBy }, { up, peeked, isEndless }, chance);
    yield check(name, chanceToBust(lab.exact(rules)), TRIALS, () => {
      lab.run(1);
      return Number(lab.hand.total > 21);
    });
  }

  const unseen = fresh.map((count, value) => count - [TEN, TEN, 6].filter((each) => each === value).length);
  const standing = rounds([TEN, TEN, 6], (round) => {
    while (round.isLive) round.play(round.may("stand") ? "stand" : "decline");
    return round.result;
  });
  yield check(
    `EV of standing on 10, 6 against a ten${rules.peeks ? ", before the peek" : ""}`,
    evOfStanding(rules.player.pay[stateOf(rules.player, [TEN, 6])], dealerOdds(rules, [TEN], unseen)),
    TRIALS,
    standing,
  );

  const shown = rules.showsBoth ? [2, 3] : [6]; // no other cards share its column
  for (const [name, value] of /** @type {const} */ ([
    ["5, 5", 5],
    ["8, 8", 8],
    ["two aces", ACE],
  ])) {
    const { action, evs } = game.chart.pairs[value - 1][rules.dealer.column[stateOf(rules.dealer, shown)]];
    yield check(
      `EV of ${name} against a ${sizeOf(shown)}: ${action}`,
      evs[action] ?? NaN,
      TRIALS,
      rounds([value, shown[0], value, ...shown.slice(1)], byChart),
    );
  }

  yield check("EV of a round from a fresh shoe", game.chart.ev, 8 * TRIALS, rounds([], byChart));
}
