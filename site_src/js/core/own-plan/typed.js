// A ramp and indices as a reader types or pastes them. The tests hold the indices to betfile/indices.py.

import { MOST_HANDS } from "../blackjack/rules.js";
import { MOST_UNITS } from "../my-table.js";

/** @typedef {"hit" | "stand" | "double" | "split" | "surrender"} Play */
/** @typedef {{kind: string, number: number, up: string}} Cell */
/** @typedef {{cell: Cell | null, play: Play | "insurance", atLeast: boolean, count: number, instead: Play | "decline" | null}} Index */
/** @typedef {{count: number | null, dollars: number, spots: number}} Step with no count, it is for all below the others */

/** What the reader typed cannot be played. The message says why. */
export class Fault extends Error {}

export const LARGEST_COUNT = 200;
const [MOST_STEPS, MOST_INDICES] = [24, 200];
const CARD = "(?:10|[2-9atjqk]|ace|ten)";
const INDEX = new RegExp(
  "^(?:(?<noInsurance>no |decline )?(?:take )?insur(?:ance|e)|" +
    `(?<hand>.+?) ?(?:vs?\\.?|versus|against) ?(?<up>11|${CARD})[:,]? (?<no>no |don['’]t )?(?<play>[a-z]+))` +
    String.raw`:? ?(?:at )?(?<sign>[<>]=?)? ?(?<count>[+-]? ?\d{1,9}(?:\.\d{1,2})?)(?<onward> ?[+-]| or (?:more|less))?` +
    "(?:[,;]? (?:else|otherwise) (?<instead>[a-z ]+))?$",
);
const STEP =
  /^(?<count>below|[+-]?\d{1,3})\+?(?: ?[:=] ?| )(?:(?<spots>\d+) ?[x×*] ?)?(?:\$? ?(?<dollars>(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d\d?)?)|sit out)$/;
/** @type {Record<string, [number, number]>} */
const TOTALS = { hard: [4, 20], soft: [12, 20] };

/** @type {(text: string, why: string) => never} */
function refuse(text, why) {
  throw new Fault(`“${text.length > 60 ? `${text.slice(0, 60)}…` : text}” ${why}.`);
}

/** @param {string} text */
const tidied = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replaceAll("≥", ">=")
    .replaceAll("≤", "<=")
    .replace(/\s+/g, " ")
    .trim();

/**
 * Lines may also come as a bet file has them, in brackets and quotes.
 * @param {string} text
 * @param {RegExp} between
 */
const entries = (text, between) =>
  text
    .split(between)
    .map((each) =>
      each
        .replace(/^\s*(?:ramp|indices) ?=|[[\]{}"“”]/g, "")
        .trim()
        .replace(/,$/, ""),
    )
    .filter(Boolean);

/** @param {string} card */
const valueOf = (card) => (["a", "ace", "11"].includes(card) ? 1 : Number(card) || 10);

/** @param {number} value */
const nameOf = (value) => ({ 1: "A", 10: "T" })[value] ?? String(value);

/** @type {(cell: Cell) => string} */
export const handOf = ({ kind, number }) =>
  kind === "pair" ? `${nameOf(number)},${nameOf(number)}` : `${kind === "soft" ? "soft " : ""}${number}`;

/** @type {(index: Index) => string} as a bet file has it */
export const written = ({ cell, play, atLeast, count, instead }) =>
  `${cell ? `${handOf(cell)} v ${cell.up} ` : ""}${play} ${atLeast ? ">=" : "<="} ${count}${instead ? ` else ${instead}` : ""}`;

/**
 * @param {string} hand
 * @param {string} text the whole index
 */
function rowOf(hand, text) {
  const total = /^([2-9])\1$/.test(hand) ? null : hand.match(/^(?:(hard|soft|h|s) ?)?(\d{1,2})$/);
  if (total) {
    const [kind, number] = [total[1]?.[0] === "s" ? "soft" : "hard", Number(total[2])];
    const [least, most] = TOTALS[kind];
    if (number < least || number > most)
      refuse(text, `is for no hand that has a choice. The ${kind} totals run from ${least} to ${most}`);
    return { kind, number };
  }
  const cards = hand.match(new RegExp(`^(${CARD}) ?[,/-]? ?(${CARD})$`));
  if (!cards) refuse(text, "names no hand. Write a total such as 16 or soft 19, or a pair such as 8,8");
  const [low, high] = cards
    .slice(1)
    .map(valueOf)
    .sort((a, b) => a - b);
  if (low !== high && (low > 1 || high === 10))
    refuse(text, "names two cards, but an index covers a whole total or a pair");
  return low === high ? { kind: "pair", number: low } : { kind: "soft", number: 11 + high };
}

/** @type {(word: string, text: string) => Play} */
function playNamed(word, text) {
  const play = /** @type {Play} */ (word.replace(/^(stay|stick)$/, "stand"));
  if (!["hit", "stand", "double", "split", "surrender"].includes(play))
    refuse(text, "names no play. Choose from stand, hit, double, split and surrender");
  return play;
}

/**
 * @param {string} text
 * @returns {Index}
 */
export function parseIndex(text) {
  const parts = text.length < 200 ? tidied(text).match(INDEX)?.groups : undefined;
  if (!parts) refuse(text, "cannot be read. Write an index as 16 v T stand >= 0, or as insurance >= 3");
  const signs = [
    ...new Set([parts.sign, parts.onward && (/\+|more/.test(parts.onward) ? ">=" : "<=")].filter(Boolean)),
  ];
  if (signs.length !== 1) refuse(text, "does not say on which side of its count to make the play. Add >= or <=");
  const [given, isTurned] = [Number(parts.count.replace(" ", "")) || 0, Boolean(parts.no || parts.noInsurance)];
  if (Math.abs(given) > LARGEST_COUNT) refuse(text, `needs a count within ${LARGEST_COUNT} of zero`);
  const [atLeast, isStrict] = [signs[0].includes(">") !== isTurned, signs[0].includes("=") === isTurned];
  const count = Number((given + Number(isStrict) * (atLeast ? 1 : -1) * (given % 1 ? 0.01 : 1)).toFixed(2));
  if (!parts.hand) {
    if (![undefined, "decline", "no insurance"].includes(parts.instead))
      refuse(text, "names a play after else, but insurance can only be declined");
    return { cell: null, play: "insurance", atLeast, count, instead: parts.instead ? "decline" : null };
  }
  if (given % 1) refuse(text, "needs a whole count. Only insurance may have a fraction");
  const play = playNamed(parts.play, text);
  const instead = [undefined, `no ${play}`].includes(parts.instead) ? null : playNamed(parts.instead, text);
  if (instead && (instead === play || parts.no))
    refuse(text, "must name one play for where its count is met, and another after else");
  return { cell: { ...rowOf(parts.hand, text), up: nameOf(valueOf(parts.up)) }, play, atLeast, count, instead };
}

/** @param {string} text */
export function parseIndices(text) {
  const lines = entries(text, /[\n\r]|"\s*,|;(?!\s*(?:else|otherwise))/i);
  if (lines.length > MOST_INDICES)
    throw new Fault(`There are ${lines.length} indices, and the most is ${MOST_INDICES}.`);
  return lines.map(parseIndex);
}

/**
 * Returns the steps from the lowest up. With no line for below, it is the smallest bet, or nothing if the first is nothing.
 * @param {string} text
 * @returns {Step[]}
 */
export function parseRamp(text) {
  if (text.includes("{") && !text.includes("$"))
    throw new Fault("That ramp is in units, as a bet file has it. Write each bet in dollars, as in +2: $40.");
  const steps = entries(text, /[\n\r;]|,(?!\d{3}(?![\d:=]))/).map((line) => {
    const parts = tidied(line).match(STEP)?.groups;
    if (!parts)
      refuse(line, "cannot be read. Write a count and its bet in dollars, as in +2: 50, or +4: 2x100 for two spots");
    const [count, dollars] = [
      parts.count === "below" ? null : Number(parts.count) || 0,
      Number(parts.dollars?.replaceAll(",", "") ?? 0),
    ];
    const spots = Number(parts.spots ?? 1);
    if (spots < 1 || spots > MOST_HANDS)
      refuse(line, `is ${spots} spots, and a table has from 1 to ${MOST_HANDS} hands`);
    if (Math.abs(count ?? 0) > LARGEST_COUNT) refuse(line, `needs a count within ${LARGEST_COUNT} of zero`);
    return { count, dollars, spots: dollars ? spots : 1 };
  });
  const made = steps.map(({ dollars }) => dollars).filter(Boolean);
  const twice = steps.find(({ count }, place) => steps.findIndex((each) => each.count === count) < place);
  if (!made.length) throw new Fault("Give at least one bet, as in below: 10.");
  if (twice) throw new Fault(`There are two bets for ${twice.count === null ? "below" : `the count ${twice.count}`}.`);
  if (Math.max(...made) > MOST_UNITS * Math.min(...made))
    throw new Fault(`The largest bet may be at most ${MOST_UNITS} times the smallest.`);
  steps.sort((one, other) => (one.count ?? -Infinity) - (other.count ?? -Infinity));
  if (steps[0].count !== null) steps.unshift({ count: null, dollars: Math.min(steps[0].dollars, ...made), spots: 1 });
  if (steps.length > MOST_STEPS) throw new Fault(`There are ${steps.length} bets, and the most is ${MOST_STEPS}.`);
  return steps;
}
