// A game of the site, at the reader's cut, with each plan's bets as its count card gives them there.

import { placed } from "../../core/my-table.js";
import { roundOfAPlan } from "../../core/plans.js";
import { findAll, show } from "../dom.js";
import { mine } from "../my-table.js";
import { showAnswer } from "../show-answer.js";
import { foundAt, resultsAt } from "../sources.js";

/** @import {TableGame} from "./sitting.js" */

/**
 * It is settled when the page opens, since a cut or a bet cannot change in the middle of a round.
 * @param {TableGame} game
 * @param {string | undefined} link to its results, if it has a verdict
 * @returns {Promise<TableGame>}
 */
export async function atMyTable(game, link) {
  const results = link && (await resultsAt(link).catch(() => null));
  if (!results) return game;
  // In this page's address, `plan` is the one to train, and `own-plan` is the one that has the reader's own bets.
  const { plan: ownPlan, ...others } = results.places;
  mine.readAddress({ ...others, "own-plan": ownPlan }, (typed) => {
    const hasOwnBets = typed.spread || typed.leave || typed.ramp;
    return placed({ ...typed, plan: typed["own-plan"] ?? (hasOwnBets ? typed.plan : undefined) }, results);
  });
  const [basic, ...own] = game.plans;
  const all = own.map((_, place) => foundAt(results, mine.typedFor(results), place));
  findAll(document, "#chart [data-plan]").forEach((card, place) => showAnswer(card, all[place]));
  const plans = own.map((plan, place) => {
    const [{ table }, built] = [all[place], results.plans[place]];
    const [value = 0, error = 0] = roundOfAPlan(built, table);
    const meanBet = built.cuts[table.cut].rounds.reduce(
      (sum, rounds, row) => sum + (rounds * table.bets[row] * plan.spots[row]) / 100,
      0,
    );
    const sideBets = plan.sideBets.map((each) => ({ ...each, stake: (each.stake * plan.unit) / table.stake }));
    return {
      ...plan,
      bets: table.bets,
      unit: table.stake,
      sideBets,
      known: plan.known && { ...plan.known, win: { value, error }, meanBet },
    };
  });
  const {
    table: { cut },
    said,
  } = all[0];
  if (cut !== game.cardsBehindCut)
    show(document, {
      "my-cut": `Your own table is ${said.dealt} dealt, with ${cut} cards behind the cut, and that is how this shoe is dealt.`,
    });
  return {
    ...game,
    cardsBehindCut: cut,
    plans: [cut === game.cardsBehindCut ? basic : { ...basic, known: null }, ...plans],
  };
}
