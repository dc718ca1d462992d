// What the table says to its player.

import { rankName } from "../cards.js";
import { percent, plain } from "../format.js";
import { inWords, layoutOf } from "./layout.js";
import { SPLIT } from "./rules.js";

/** @import {PlanData} from "./plan.js" */
/** @import {Choice, Round} from "./round.js" */
/** @import {Mark, Planned, Seat} from "./seat.js" */

/** @param {number} amount */
const chips = (amount) => `${plain(amount)} chip${plain(amount) === "1" ? "" : "s"}`;

/** @type {(choice: Choice, phase: Round["phase"]) => string} */
export const named = (choice, phase) =>
  choice !== "decline" ? choice : phase === "insurance" ? "decline insurance" : "play on";

/** @param {Round} round */
export const dealerShows = ({ dealer, rules, column }) =>
  rules.showsBoth ? rules.columns[column] : rankName(dealer.held[0]);

/** @param {Round} round */
export function matchUp(round) {
  const { hand, rules } = round;
  const stake =
    rules.player.wins[hand.state] > 1 ? ", doubled," : rules.player.loses[hand.state] ? "" : " on a free bet";
  return `${rules.names[hand.state] || inWords(hand)}${stake}${round.allowed & SPLIT ? ", a pair," : ""} against ${dealerShows(round)}`;
}

/** @type {(plan: PlanData, count: number) => string} */
export const countInWords = (plan, count) =>
  `a ${plan.depthStep ? "true" : "running"} count of ${plain(count, 2, true)}`;

/** @type {(plan: PlanData, count: number) => string} */
const whoSays = (plan, count) => (plan.indices ? `at ${countInWords(plan, count)} the card says` : "the chart says");

/** @param {string} words */
const asASentence = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {Seat} seat */
export function situation(seat) {
  const { round, stakes, account } = seat;
  if (round.phase === "waiting") return "Place a bet, and deal.";
  const { dealer, hands } = layoutOf(round, stakes.bet);
  const insured = round.insurance * stakes.bet;
  const isKnown = insured && (!round.isLive || (round.rules.peeks && round.phase === "playing"));
  const insurance = !isKnown
    ? ""
    : round.dealerHasNatural
      ? `The insurance wins ${plain(2 * insured)}. `
      : `The insurance loses ${plain(insured)}. `;
  const whose = hands.length > 1 ? `Hand ${round.turn + 1} is` : "You have";
  if (round.phase === "insurance")
    return `You have ${round.spots > 1 ? `${round.spots} hands against ${dealerShows(round)}` : matchUp(round)}. Insurance?`;
  if (round.phase === "early surrender") return `${whose} ${matchUp(round)}. Surrender before the dealer peeks?`;
  if (round.isLive) return `${insurance}${whose} ${matchUp(round)}.`;
  const sides = seat.sideResults
    .map(
      ({ bet, outcome, won }) =>
        `${bet} ${won < 0 ? "loses" : "wins"} ${plain(Math.abs(won))}${outcome && ` (${outcome})`}. `,
    )
    .join("");
  const result = !stakes.bet
    ? "You watched."
    : seat.won
      ? `You ${seat.won > 0 ? "win" : "lose"} ${plain(Math.abs(seat.won))}.`
      : "You break even.";
  const next =
    account.chips < 1
      ? " You are out of chips: reset them to play on."
      : round.shoe.isSpent
        ? ` ${round.shoe.roundsDealt < round.shoe.rounds ? "The cut card is out" : "That was the last round"}, so a shuffle comes next.`
        : "";
  const own = hands.map((hand) => hand.words).join("; ");
  return `You: ${own}. Dealer: ${dealer.words}. ${insurance}${sides}${result}${next}`;
}

/** @type {(plan: PlanData, stakes: Planned) => string} */
export function plannedBet(plan, { bet, spots, sideBets, count, wish, leaves }) {
  if (leaves) return `At ${countInWords(plan, count)} the card leaves for a fresh shoe.`;
  const made = plan.sideBets.filter((_, index) => sideBets[index]).map(({ name }) => name);
  const beside = !bet || !plan.sideBets.length ? "" : `, with ${made.join(" and ") || "no side bet"}`;
  return `At ${countInWords(plan, count)} the card ${wish ? `bets ${plain(wish)}${spots > 1 ? ` on each of ${spots} spots` : plan.spots.some((each) => each > 1) ? " on one spot" : ""}` : "sits out"}${bet < wish ? ", but you have too few chips for that" : beside}.`;
}

/** @type {(plan: PlanData, missed: Planned & {cost: number}) => string} */
export function onABet(plan, missed) {
  const { cost } = missed;
  const price =
    cost > 0
      ? `cost about ${chips(cost)} on average`
      : `gains about ${chips(-cost)} on average, but it is not what the plan’s figures assume`;
  return `${missed.leaves ? "You should have left." : "That was not the bet."} ${plannedBet(plan, missed)}${Math.abs(cost) >= 0.005 ? ` Your main bet ${price}.` : ""}`;
}

/** @type {(plan: PlanData, missed: Planned | null) => string} */
export const onLeaving = (plan, missed) =>
  `${missed ? `It was not time to leave. ${plannedBet(plan, missed)}` : "That was the time to leave."} This is a fresh shoe.`;

/** @type {(advice: Choice, wish: Choice, phase: Round["phase"]) => string} */
const asChipsAllow = (advice, wish, phase) =>
  `${named(wish, phase)}${wish === advice ? "" : `, but you have too few chips for that, so ${named(advice, phase)}`}`;

/** @param {Seat} seat */
export const hint = ({ hint: { advice, wish, count }, plan, round: { phase } }) =>
  asASentence(`${whoSays(plan, count)} ${asChipsAllow(advice, wish, phase)}.`);

/**
 * @param {Seat} seat
 * @param {{hand: string, phase: Round["phase"], choice: Choice}} before
 * @param {Mark} mark
 */
export function onAPlay({ plan }, { hand, phase, choice }, { advice, wish, isRight, count, cost, share, by }) {
  if (advice === choice) return "";
  const [said, did] = [
    `With ${hand}, ${whoSays(plan, count)} ${asChipsAllow(advice, wish, phase)}.`,
    named(choice, phase),
  ];
  const amount =
    Math.abs(cost) < 0.005
      ? "next to nothing"
      : `${chips(Math.abs(cost))} on average, ${percent(Math.abs(share))} of the bet`;
  if (isRight)
    return `${said} But for the cards held and left, to ${did} was better, by ${amount}. It is not marked wrong.`;
  const how = {
    "the cards": "For the cards held and left",
    "the chart": "By the chart, for a fresh shoe",
    "an estimate": "By an estimate for the cards left",
  };
  return by ? `${said} ${how[by]}, to ${did} cost ${amount}.` : said;
}
