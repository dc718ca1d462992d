// A reader's own game and plan, from what they chose and typed. site/own_plan.py gives the terms and the games.

import { filled } from "../answer-words.js";
import { countFrom } from "../blackjack/plan.js";
import { ACE, MOST_HANDS, NATURAL, stateOf, TEN } from "../blackjack/rules.js";
import { fewestToDeal } from "../blackjack/shoe.js";
import { counted, percent, plain } from "../format.js";
import { cutAt } from "../my-table.js";
import { sum } from "../streams.js";
import { withIndices } from "./charts.js";
import { Fault, LARGEST_COUNT, parseIndices, parseRamp, written } from "./typed.js";

/** @import {Results} from "../results.js" */

/** @typedef {Record<string, string>} Typed by the name of its field */
/**
 * @typedef {object} Terms
 * @property {Record<string, Record<string, string[]>>} rules for each menu, the lines of a bet file for each choice
 * @property {Record<string, string>} links to the games, by those choices
 * @property {Record<string, number>} pays of a natural
 * @property {Record<string, {tags: number[], printed: [string, string][], note: string, isDivided: boolean, starts: Record<string, number>}>} counts
 * @property {Record<string, number>} depths in cards
 * @property {Record<string, string>} steps of a card
 * @property {string[]} eighteen
 * @property {number} cardsInAHand on average
 * @property {number} hours of the usual trip
 * @property {Pick<Results, "rules" | "phrases">} answers
 */
/** @typedef {{chart: import("../blackjack/strategy.js").Chart, cells: import("./charts.js").Cells, naturals: number, printed: {name: string, row: string, kind: string, cells: string[][]}[], legend: string}} AtDecks */
/** @typedef {{rules: import("../blackjack/rules.js").Rules, words: Record<string, {rules: string, felt: string}>, indexNote: string, decks: Record<string, AtDecks>}} Games of one set of rules */
/** @typedef {ReturnType<typeof ownPlan>} OwnPlan */

/** @type {(terms: Terms, typed: Typed) => string} */
export const linkFor = ({ rules, links }, typed) =>
  links[
    Object.keys(rules)
      .map((name) => typed[name])
      .join("_")
  ];

/**
 * What a natural pays moves the edge, and no play.
 * @param {Terms} terms
 * @param {Games} games
 * @param {Typed} typed
 */
export function gameOf(terms, { rules, decks, words }, typed) {
  const [own, pays, natural] = [decks[typed.decks], terms.pays[typed.pays], stateOf(rules.player, [ACE, TEN])];
  const pay = rules.player.pay.map((row, state) =>
    state === natural ? row.map((each, ending) => (ending === NATURAL ? each : pays)) : row,
  );
  return {
    ...own,
    decks: Number(typed.decks),
    words: words[typed.pays],
    rules: { ...rules, player: { ...rules.player, pay } },
    chart: { ...own.chart, ev: own.chart.ev + (pays - rules.player.pay[natural][0]) * own.naturals },
  };
}

/**
 * @param {Typed} typed
 * @param {number} size
 * @param {number} seats
 * @param {number} cardsARound on average
 */
function procedureOf(typed, size, seats, cardsARound) {
  const [rounds, fewest] = [Number(typed.rounds) || null, fewestToDeal(seats)];
  if (rounds) {
    const most = 1 + Math.floor((size - fewest) / (1.25 * cardsARound));
    if (rounds > most) throw new Fault(`At this table, the cards last for ${counted(most, "round")} at most.`);
    return { cardsBehindCut: 0, rounds };
  }
  const cardsBehindCut = cutAt(Number(typed.dealt), size);
  if (cardsBehindCut < fewest - 1)
    throw new Fault(
      `At this table, a round could run out of cards if more than ${Math.floor(100 - (100 * (fewest - 1)) / size)}% is dealt.`,
    );
  return { cardsBehindCut, rounds };
}

/**
 * @param {Terms} terms
 * @param {Games} games
 * @param {Typed} typed with every number in its field's range
 * @param {<Part>(field: string, make: () => Part) => Part} blaming is told which field each step may find fault with
 */
export function ownPlan(terms, games, typed, blaming = (_, make) => make()) {
  const [size, seats, count] = [52 * Number(typed.decks), 1 + Number(typed.others), terms.counts[typed.count]];
  const cardsARound = terms.cardsInAHand * (seats + 1);
  const procedure = blaming(typed.rounds ? "rounds" : "dealt", () => procedureOf(typed, size, seats, cardsARound));
  const game = { ...gameOf(terms, games, typed), ...procedure, seats };
  const [start, depthStep] = [count.starts[typed.decks], count.isDivided ? terms.depths[typed.depth] : 0];
  const rounding = /** @type {import("../blackjack/plan.js").PlanData["rounding"]} */ (typed.rounding);

  const ramp = blaming("ramp", () => {
    const steps = parseRamp(typed.ramp);
    const spots = Math.max(...steps.map((each) => each.spots));
    if (spots + seats - 1 > MOST_HANDS)
      throw new Fault(
        `Your ${spots} spots and ${counted(seats - 1, "other player")} make ${spots + seats - 1} hands, but a table has at most ${MOST_HANDS}.`,
      );
    return steps;
  });
  const leaveBelow = blaming("leave", () => {
    const first = countFrom(start, size, depthStep, rounding);
    if (typed.leave && Number(typed.leave) > first)
      throw new Fault(
        `The count is ${plain(first)} after a shuffle, so you would leave every shoe at once. Give ${plain(first)} or less.`,
      );
    return typed.leave ? Number(typed.leave) : null;
  });
  // An unbalanced count drifts, so a neutral shoe's is taken halfway in.
  const dealt = game.rounds ? game.rounds * cardsARound : size - game.cardsBehindCut;
  const neutral = count.isDivided ? 0 : Math.round(start + (sum(count.tags) / 52) * (dealt / 2));
  const { whole, listed, indices } = blaming("indices", () => withIndices(game, parseIndices(typed.indices), neutral));

  const floors = [...new Set([...ramp.map((step) => step.count), leaveBelow])]
    .filter((each) => each !== null)
    .sort((a, b) => a - b);
  const rows = [-LARGEST_COUNT - 1, ...floors].map(
    (least) => ramp.filter((step) => (step.count ?? -Infinity) <= least).at(-1) ?? ramp[0],
  );
  const unit = Math.min(...ramp.map(({ dollars }) => dollars || Infinity));
  /** @type {import("../blackjack/plan.js").PlanData} */
  const plan = {
    name: typed.name.trim() || "My plan",
    count: typed.count,
    tags: count.tags,
    start,
    depthStep,
    rounding,
    floors,
    bets: rows.map(({ dollars }) => dollars / unit),
    spots: rows.map(({ spots }) => spots),
    leaveBelow,
    roundsLost: Number(typed.lost),
    aceWeight: typed.aces === "1" ? Math.abs(count.tags[51]) : 0,
    edges: [],
    unit,
    indices,
    sideBets: [],
    extras: { dealer_draws: false, player3: false },
    known: null,
  };
  const title = `${counted(game.decks, "deck")}, ${game.rounds ? counted(game.rounds, "round") : percent(dealt / size, 0)} dealt`;
  return {
    terms,
    typed,
    game: { ...game, title },
    plan,
    ramp,
    written: whole.map(written),
    listed,
    indexNote: games.indexNote,
  };
}

/**
 * Returns a measured plan in the form that a build's results have, so that one function answers for both.
 * @param {OwnPlan} own
 * @param {Pick<import("../blackjack/measurement.js").Measured, "mean" | "error" | "square">} measured
 * @returns {Results}
 */
export function asResults({ terms, typed, game, plan, written: indices }, { mean, error, square }) {
  const [{ floors, bets, spots, leaveBelow, unit }, cut, { phrases }] = [plan, game.cardsBehindCut, terms.answers];
  const play = filled(phrases[indices.length ? "changes" : "no changes"], {
    changes: counted(indices.length, "change"),
  });
  const method = `${[plan.count, ...(plan.aceWeight ? [phrases.aces] : [])].join(", ")} and ${play}`;
  const none = { rounds: [], wins: [], squares: [], errors: [], correlations: [], sideBets: [], sidePays: [] };
  const cuts = {
    [cut]: {
      ...none,
      whole: /** @type {import("../results.js").Round} */ ([mean, error, 1, square]),
      fitting: /** @type {[[], []]} */ ([[], []]),
    },
  };
  return {
    ...terms.answers,
    places: { bankroll: "bankroll", hours: "hours" },
    own: { cut, stake: unit, main: 0, pace: Number(typed.pace), bankroll: null, hours: terms.hours },
    size: 52 * game.decks,
    lastCut: cut,
    mostStake: null,
    grounds: { needsNoCount: false, isBlind: false, leastCutCovered: 0 },
    mainGame: { edge: { value: 0, error: 0 }, secondMoment: 0 },
    oracle: { cuts: {}, bets: [] },
    triggers: [],
    plans: [{ floors, bets, spots, cut, spread: null, sitOutBelow: null, leaveBelow, unit, method, cuts }],
    facts: { rounds: game.rounds ? counted(game.rounds, "round") : "", alone: "" },
  };
}
