// Deals a weak hand again, for one decision and no chips.

import { sizeOf } from "../cards.js";
import { noteMiss, noteRightPlay, weakest } from "./account.js";
import { cellName } from "./marking.js";
import { Round } from "./round.js";
import { ACE, FLAGS, stateOf, TEN } from "./rules.js";
import { cardsOf, Shoe } from "./shoe.js";

/** @import {Account} from "./account.js" */
/** @import {Choice} from "./round.js" */
/** @import {Action} from "./rules.js" */
/** @import {Seat} from "./seat.js" */
/** @import {Chance} from "./shoe.js" */
/** @import {Game} from "./strategy.js" */

/** @typedef {{cell: string, round: Round, count: number, barred: Action[], advice: Choice}} Question */

const WEAKEST_FEW = 5;
const PLENTY = 24; // decks, so that any hand can be laid out

/**
 * The weak hands for which this game and plan have the play that was missed, the weakest first.
 * @param {Game} game
 * @param {Seat} seat
 * @param {Chance} chance
 */
export const questionsFor = (game, seat, chance) =>
  weakest(seat.account).flatMap((cell) => laidOut(game, seat, cell, chance) ?? []);

/**
 * One of the weakest few, and not the last one again if there is another.
 * @param {Question[]} questions
 * @param {Chance} chance
 * @param {string} [last]
 */
export function nextQuestion(questions, chance, last) {
  const choices = questions.filter(({ cell }) => cell !== last || questions.length === 1).slice(0, WEAKEST_FEW);
  return choices.length ? choices[chance.below(choices.length)] : null;
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {string} cell
 * @param {Chance} chance
 * @returns {Question | null}
 */
function laidOut(game, { account, counter, plan }, cell, chance) {
  const weakness = account.weak[cell];
  const {
    values: [first, second, ...drawn],
    up,
    barred,
    missed,
  } = weakness;
  const count = weakness.plan === plan.name ? weakness.count : counter.countAtTheTop;
  const hole = weakness.hole ?? (up === ACE ? ACE : TEN); // one that makes no natural
  const [suit, other, ...later] = weakness.suits ?? [];
  const round = new Round(
    new Shoe(cardsOf({ decks: PLENTY }), chance).stack(
      [first, up, second, hole, ...drawn],
      [suit, undefined, other, undefined, ...later],
    ),
    game.rules,
  );
  const { hand, rules } = round;
  round.deal();
  if (cell !== "Insurance" && round.phase === "insurance") round.play("decline");
  if (round.phase === "early surrender" && missed !== "surrender" && missed !== "decline") round.play("decline");
  if (weakness.isFree) {
    const [own, next] = hand.cards;
    hand.startWith(own, rules.player.splitOff[stateOf(rules.player, [first, first])]);
    hand.add(next);
  }
  for (const play of drawn.map((_, place) => weakness.drawnBy?.[place] ?? "hit")) if (round.may(play)) round.play(play);
  round.open &= ~sizeOf(barred.map((action) => FLAGS[action]));
  const isTheSame = round.isLive && hand.size === 2 + drawn.length && cellName(counter.strategy, round) === cell;
  return isTheSame && counter.strategy.advice(round, count) === missed
    ? { cell, round, count, barred, advice: missed }
    : null;
}

/**
 * @param {Question} question
 * @param {Account} account
 * @param {Choice} choice
 */
export function answer({ cell, advice }, account, choice) {
  if (choice === advice) noteRightPlay(account, cell, choice);
  else if (account.weak[cell]) noteMiss(account, cell, account.weak[cell]);
}
