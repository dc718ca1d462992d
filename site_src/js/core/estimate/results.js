// An estimate, in the form that a build's results have, so that one function answers for both.

import { filled } from "../answer-words.js";
import { percent } from "../format.js";
import { winnings, wins } from "../money.js";
import { triggerInWords } from "./card.js";

/** @import {Results} from "../results.js" */
/** @import {Estimated} from "./estimate.js" */

/**
 * What a page knows of its bet, for an estimate. See site/estimate_data.py.
 * @typedef {object} Terms
 * @property {number | null} decks
 * @property {boolean} keepsItsCut at other decks, where others keep their share dealt
 * @property {Record<number, number>} mainEdges by decks, unless the main bet's edge does not follow them
 * @property {{decks: number, pays: number[], page: string}[]} built the verdicts that its file has
 * @property {import("./depths.js").Table} table
 * @property {import("./estimate.js").Search} search
 */

/**
 * An edge moves in step with one over the decks, very nearly.
 * @param {Record<number, number>} edges
 * @param {number} decks
 */
function edgeAt(edges, decks) {
  const known = Object.keys(edges).map(Number);
  const above = known.slice(1).find((each) => each >= decks) ?? known[known.length - 1];
  const below = known[known.indexOf(above) - 1];
  return known.length
    ? edges[below] + ((edges[above] - edges[below]) * (1 / decks - 1 / below)) / (1 / above - 1 / below)
    : 0;
}

/**
 * The bet's own table, moved to another shoe as `--decks` moves it. Its counts are still to be estimated.
 * @param {Results} built
 * @param {Terms} terms
 * @param {number} decks
 * @returns {Results}
 */
export function withDecks(built, { decks: ownDecks, keepsItsCut, mainEdges }, decks) {
  if (!ownDecks) return built;
  const [size, { own, mainGame }] = [(built.size / ownDecks) * decks, built];
  const edge = {
    ...mainGame.edge,
    value: mainGame.edge.value + edgeAt(mainEdges, decks) - edgeAt(mainEdges, ownDecks),
  };
  const cut = keepsItsCut ? own.cut : Math.round((own.cut * decks) / ownDecks);
  return { ...built, size, lastCut: size - 1, own: { ...own, cut }, mainGame: { ...mainGame, edge } };
}

/**
 * @param {Results} built
 * @param {number} cut the only one that they hold for
 * @param {Estimated} estimated
 * @param {number} houseEdge
 * @returns {Results}
 */
export function asResults(built, cut, { ceiling, statistic, tried }, houseEdge) {
  const triggers = tried.map(({ triggers: marks, fitted, reported, bet }) => ({
    cuts: { [cut]: reported },
    fitted: { [cut]: fitted },
    bets: [bet],
    threshold:
      statistic && statistic.kind !== "always" && marks.has("") ? triggerInWords(statistic, marks.get("")) : "",
  }));
  const [{ phrases, rules, mainGame, own }, keepsNoCount] = [built, statistic?.kind === "always"];
  const needsNoCount =
    houseEdge < 0 || (keepsNoCount && wins(rules, winnings(tried[0].reported, mainGame, { ...own, main: 0 })));
  return {
    ...built,
    oracle: { cuts: { [cut]: ceiling }, bets: [] },
    triggers: triggers.length ? triggers : [{ cuts: {}, fitted: {}, bets: [], threshold: "" }],
    grounds: { ...built.grounds, needsNoCount },
    facts: {
      ...built.facts,
      who: phrases[keepsNoCount ? "by no count" : "by a count"],
      whyGood: filled(phrases[houseEdge < 0 ? "good bet" : "good offers"], { edge: percent(-houseEdge, 2) }),
    },
  };
}
