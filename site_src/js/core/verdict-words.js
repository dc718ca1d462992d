// A verdict in a sentence, as text/sentences.py and text/plan_text.py put it.

import { dollars, estimate, money, percent } from "./format.js";
import { winnings } from "./money.js";
import { standing } from "./my-table.js";

/** @import {Estimate} from "./format.js" */
/** @import {Settings, Study} from "./money.js" */

/**
 * @param {Estimate} figure
 * @param {string} wins
 */
const winsOrLoses = (figure, wins = "wins") => (figure.value < 0 ? `loses ${dollars({ ...figure, value: -figure.value })}` : `${wins} ${dollars(figure)}`);

/**
 * @param {Estimate} rounds
 * @param {number} pace
 */
export const inHours = ({ value, error }, pace) => (value < pace ? "under 1" : estimate({ value: value / pace, error: error / pace }));

/** @type {(cut: number, size: number) => string} */
export const shareDealt = (cut, size) => percent(1 - cut / size, 0);

/**
 * @param {number[]} units
 * @param {number} unit
 */
export function betsInDollars(units, unit) {
  const made = units.filter(Boolean);
  return [...new Set([Math.min(...made), Math.max(...made)])].map((each) => money(made.length ? each * unit : 0)).join(" to ");
}

/**
 * @param {ReturnType<typeof standing>} found
 * @param {number} pace
 */
function againstLuck({ label, countWins, ours: { n0 } }, pace) {
  if (!(countWins && n0)) return "";
  const hours = n0.value < 2 * pace ? `${estimate(n0)} rounds` : `${inHours(n0, pace)} hours`;
  return label === "beatable" ? `, and the win catches up with luck in ${hours}` : `, but the win needs ${hours} to catch up with luck`;
}

/**
 * @param {Study} study
 * @param {Settings} settings
 * @param {string} who wins, if any count does
 */
export function reason(study, settings, who = "the count") {
  const [found, stake] = [standing(study, settings), `At ${money(settings.stake)} a bet`];
  const anHour = settings.main ? "an hour after paying for the main bet" : "an hour";
  const count = winnings(study, "count", settings);
  const hasTwoTriggers = study.player === "steadiest" && count.net.value !== found.ours.net.value;
  const forMoney = hasTwoTriggers ? " at its most-money trigger" : "";
  if (found.countWins && found.ours.net.value <= 0) return `${stake}, ${who} ${winsOrLoses(count.perHour)} ${anHour}${forMoney}, but too little to count on.`;
  if (found.countWins) {
    const other = hasTwoTriggers ? ` That is at its least-risk trigger;${forMoney} it ${winsOrLoses(count.perHour)}.` : "";
    return `${stake}, ${who} ${winsOrLoses(found.ours.perHour)} ${anHour}${againstLuck(found, settings.pace)}.${other}`;
  }
  if (study.grounds.needsNoCount) {
    const adds = dollars(winnings(study, "count", { ...settings, main: 0 }).perHour);
    return `The bet, or some offer of it, favours the player with no count at all. ${stake}, it adds ${adds} an hour for a player who makes the main bet anyway.`;
  }
  if (found.label === "not known") return "We found no count that wins here, but we could not look at enough of the rounds to say that there is none.";
  if (found.label === "computer-only") {
    const ours = count.gross.value ? `${who} ${winsOrLoses(count.perHour, "wins only")}${forMoney}` : "we found no winning count that this table allows";
    return `${stake}, a computer ${winsOrLoses(found.oracle.perHour)} ${anHour}, but ${ours}.`;
  }
  if (!found.ceiling.value) return "The bet did not favour the player on any round that we tried.";
  const isHelped = found.oracle.net.value > found.oracle.gross.value; // by a main bet that favours the player
  const { perHour } = isHelped ? winnings(study, "oracle", { ...settings, main: 0 }) : found.oracle;
  return `${stake}, even a computer ${winsOrLoses(perHour, "wins only")} ${isHelped ? "an hour on this bet" : anHour}.`;
}

/**
 * @param {Study} study
 * @param {Settings} settings
 * @param {string} who
 * @param {number[]} units
 */
export function planReason(study, settings, who, units) {
  const found = standing(study, settings);
  const ending = againstLuck(found, settings.pace) || (found.ours.n0 ? ", which is too little to tell from nothing" : "");
  return `${who}, with bets of ${betsInDollars(units, settings.stake)}, ${winsOrLoses(found.ours.perHour)} an hour${ending}.`;
}
