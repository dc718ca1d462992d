// Deals a weak hand again, for one decision and no chips.

import { noteAnswer, weakest } from "./account.js";
import { ACE, TEN } from "./hand.js";
import { Round } from "./round.js";
import { cardsOf, Shoe } from "./shoe.js";

/** @import {Account} from "./account.js" */
/** @import {Game, Strategy} from "./strategy.js" */

const WEAKEST_FEW = 5;
const PLENTY = 24; // decks, so that any hand can be laid out

/**
 * One of the weakest few, and not the last one again if there is another.
 * @param {Game} game
 * @param {Strategy} strategy
 * @param {Account} account
 * @param {import("./shoe.js").Chance} chance
 * @param {string} [last]
 */
export function nextQuestion(game, strategy, account, chance, last) {
  const questions = weakest(account).flatMap((cell) => laidOut(game, strategy, cell, account.weak[cell], chance) ?? []);
  const choices = questions.filter(({ cell }) => cell !== last || questions.length === 1).slice(0, WEAKEST_FEW);
  return choices.length ? choices[chance.below(choices.length)] : null;
}

/**
 * Null for a hand that these rules never leave to the player.
 * @param {Game} game
 * @param {Strategy} strategy
 * @param {string} cell
 * @param {import("./account.js").Weakness} weakness
 * @param {import("./shoe.js").Chance} chance
 */
function laidOut(game, strategy, cell, { values: [first, second, ...drawn], up, count }, chance) {
  const noNatural = up === ACE ? ACE : TEN;
  const round = new Round(new Shoe(cardsOf({ decks: PLENTY }), chance).stack([first, up, second, noNatural, ...drawn]), game.rules);
  round.deal();
  if (cell !== "Insurance" && round.phase === "insurance") round.play("decline");
  if (round.phase === "early surrender" && (drawn.length || strategy.advice(round, count) === "decline")) round.play("decline");
  for (let cards = 0; cards < drawn.length && round.may("hit"); cards++) round.play("hit");
  return round.isLive && round.hand.size === 2 + drawn.length ? { cell, round, count } : null;
}

/**
 * @param {NonNullable<ReturnType<typeof nextQuestion>>} question
 * @param {Strategy} strategy
 * @param {Account} account
 * @param {import("./round.js").Choice} choice
 * @returns {import("./round.js").Choice} the plan's
 */
export function answer({ cell, round, count }, strategy, account, choice) {
  const advice = strategy.advice(round, count);
  if (account.weak[cell]) noteAnswer(account, cell, choice === advice ? null : account.weak[cell]);
  return advice;
}
