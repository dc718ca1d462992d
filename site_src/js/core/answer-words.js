// An answer in words. The phrases come from text/answer_text.py, and the tests hold this to it.

import { dollars, estimate, fixed, money, NO_FIGURE, percent, plain, signed } from "./format.js";
import { times } from "./money.js";
import { firstRowPlayed } from "./plans.js";

/** @import {Answer} from "./answer.js" */
/** @import {Estimate} from "./format.js" */
/** @import {Table} from "./my-table.js" */
/** @import {Plan, Results} from "./results.js" */

const OFTEN = 0.2;

/** @type {(phrase: string, blanks?: Record<string, string>) => string} */
export const filled = (phrase, blanks = {}) => phrase.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

/** @type {(figure: Estimate | undefined, format: (figure: Estimate) => string) => string} */
const ifAny = (figure, format) => (figure ? format(figure) : NO_FIGURE);

/** @type {(amount: number, spots: number) => string} */
const betInDollars = (amount, spots) => `${spots > 1 ? `${spots} × ` : ""}${money(amount)}`;

/**
 * The least and the most that is bet on a round.
 * @param {Plan} plan
 * @param {Table} table
 */
function betsInDollars({ floors, spots, leaveBelow }, { bets, stake }) {
  const made = [...bets.keys()]
    .filter((row) => row >= firstRowPlayed(floors, leaveBelow) && bets[row])
    .sort((one, other) => bets[one] * spots[one] - bets[other] * spots[other] || spots[one] - spots[other])
    .map((row) => betInDollars(bets[row] * stake, spots[row]));
  return made.length ? [...new Set([made[0], made.at(-1)])].join(" to ") : money(0);
}

/**
 * @param {Results["phrases"]} phrases
 * @param {Plan} plan
 * @param {number[]} bets
 */
function wayOf(phrases, { floors, leaveBelow }, bets, suffix = "") {
  const left = firstRowPlayed(floors, leaveBelow);
  const out = bets.findIndex((bet, row) => bet && row >= left);
  const key = bets.slice(left).every(Boolean)
    ? "seated"
    : out < 0 || !bets.slice(out).every(Boolean)
      ? "out at times"
      : "out below";
  const way = filled(phrases[key + suffix], { count: signed(floors[out - 1] ?? 0) });
  return leaveBelow === null ? way : filled(phrases[`leaving${suffix}`], { way, count: signed(leaveBelow) });
}

/**
 * @param {number[]} floors
 * @param {number} first
 * @param {number} last
 */
export function countsIn(floors, first, last = first) {
  const [low, high] = [signed(floors[first - 1] ?? 0), signed((floors[last] ?? 0) - 1)];
  if (last === floors.length) return first ? `≥ ${low}` : "any";
  return !first ? `≤ ${high}` : low === high ? low : `${low} to ${high}`;
}

/**
 * The bet for each span of counts, as text/plan_text.py gives it.
 * @param {Results} results
 * @param {Table} table of a plan
 */
export function rampInDollars({ plans, phrases }, { plan, bets, stake }) {
  const { floors, spots, leaveBelow } = plans[plan ?? 0];
  const words = bets.map((bet, row) =>
    row < firstRowPlayed(floors, leaveBelow)
      ? phrases.leave
      : bet
        ? betInDollars(bet * stake, spots[row])
        : phrases["sit out"],
  );
  const firsts = [...words.keys()].filter((row) => words[row] !== words[row - 1]);
  return firsts.map((row, span) => [countsIn(floors, row, (firsts[span + 1] ?? bets.length) - 1), words[row]]);
}

/**
 * All that a page may show of an answer, by the name of its place there.
 * @param {Results} results
 * @param {Table} table
 * @param {Answer} found
 * @returns {Record<string, string>}
 */
export function texts({ phrases, facts, triggers, plans, size }, table, found) {
  /** @type {(key: string, blanks?: Record<string, string>) => string} */
  const say = (key, blanks) => filled(phrases[key], blanks);
  const plan = table.plan === null ? null : plans[table.plan];
  /** @type {(perHour: Estimate | undefined, isEnough: boolean) => string} */
  const result = (perHour, isEnough) =>
    perHour && perHour.value < 0
      ? say("loss", { amount: dollars(times(perHour, -1)) })
      : say(isEnough ? "gain" : "small gain", { amount: ifAny(perHour, dollars) });
  const [hourly, main, share] = [dollars(found.perHour), money(table.main), found.betFrequency];
  const trigger = found.whose === "count" ? triggers[found.trigger].threshold : "";
  const said = {
    stake: money(table.stake),
    bets: plan ? betsInDollars(plan, table) : money(table.stake),
    way: plan ? wayOf(phrases, plan, table.bets) : "",
    dealt: facts.rounds || percent(1 - table.cut / size, 0),
    pace: plain(table.pace, 6),
    beside: table.main ? say("beside", { main }) : facts.alone,
    whose: say(`of ${found.whose}`),
    hourly,
    inShort: say(found.whose === "computer" ? "no win" : "in short", { hourly }),
    trigger,
    frequency: !share
      ? NO_FIGURE
      : share >= OFTEN
        ? say("of rounds", { share: percent(share, 0) })
        : say("one in", { rounds: fixed(1 / share) }),
    longRun: ifAny(found.n0, (n0) =>
      n0.value < 2 * table.pace ? `${estimate(n0)} rounds` : `${estimate(times(n0, 1 / table.pace))} hours`,
    ),
    n0: ifAny(found.n0, estimate),
    score: ifAny(found.score, estimate),
    bankroll: ifAny(found.bankroll, dollars),
    ceiling: found.ceiling.value > 0 && found.ceiling.value < 0.001 ? "under 0.001" : estimate(found.ceiling),
    capture: found.capture ? percent(found.capture, 0) : NO_FIGURE,
  };
  const blanks = {
    main,
    paying: table.main ? phrases.paying : "",
    result: result(found.perHour, found.wins || found.label === "computer-only"),
    ownResult: result(found.mostMoneyPerHour, found.wins),
    when: say(trigger ? "at a count" : "by least risk", { trigger }),
    ownWhen: say(triggers[0]?.threshold ? "at a count" : "by most money", { trigger: triggers[0]?.threshold }),
    plays: plan ? wayOf(phrases, plan, table.bets, " plays") : "",
    method: plan?.method ?? "",
  };
  return { ...said, reason: found.reasons.map((key) => say(key, { ...facts, ...said, ...blanks })).join(" ") };
}
