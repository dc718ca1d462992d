// A count in words: its tags, and where it stands.

import { isRed, rankName, SUIT_SYMBOLS, SUITS } from "./cards.js";
import { readCount, TIE } from "./counts.js";
import { plain } from "./format.js";

/** @import {CountCard} from "./counts.js" */

/** @type {[string, (card: number) => boolean][]} */
const BY_SUIT = [
  ...SUITS.map(
    (name, suit) => /** @type {[string, (card: number) => boolean]} */ ([name, (card) => card % 4 === suit]),
  ),
  ["red cards", isRed],
  ["black cards", (card) => !isRed(card)],
];

/** @param {number[]} fresh */
const cardsIn = (fresh) => [...fresh.keys()].filter((card) => fresh[card]);

/**
 * As a suit, a colour or ranks, and card by card only where a rank is split.
 * @param {number[]} group
 * @param {number[]} fresh
 */
export function nameOf(group, fresh) {
  const all = cardsIn(fresh);
  const held = all.filter((card) => group.includes(card));
  const isWhole = (/** @type {number} */ card) =>
    all.every((other) => other >> 2 !== card >> 2 || held.includes(other));
  const suit = held.every(isWhole) ? null : BY_SUIT.find(([, test]) => all.filter(test).join() === held.join());
  return (
    suit?.[0] ??
    [...new Set(held.map((card) => rankName(card) + (isWhole(card) ? "" : SUIT_SYMBOLS[card % 4])))].join(" ")
  );
}

/**
 * @param {CountCard} card
 * @param {number[]} fresh
 */
export function tagsInWords({ tags, tallies, start }, fresh) {
  const cards = cardsIn(fresh);
  const used = [...new Set(cards.map((card) => tags[card]))].filter(Boolean).sort((a, b) => b - a);
  const tagged = used.map(
    (tag) =>
      `${plain(tag, 4, true)} for ${nameOf(
        cards.filter((card) => tags[card] === tag),
        fresh,
      )}`,
  );
  return [
    ...(tallies.length ? [`Tally what is left of ${tallies.map((group) => nameOf(group, fresh)).join("; ")}.`] : []),
    ...(tagged.length ? [`Start at ${plain(start, 4, true)}, and count ${tagged.join("; ")}.`] : []),
  ].join(" ");
}

/**
 * Enough that a count which misses its trigger does not print as the trigger.
 * @param {number} value
 * @param {number | null} threshold
 */
function placesToTellApart(value, threshold) {
  if (threshold === null || !(Math.abs(value - threshold) > TIE)) return 2;
  return [2, 3, 4, 5, 6, 7, 8, 9].find((places) => plain(value, places) !== plain(threshold, places)) ?? 10;
}

/**
 * @param {CountCard} card
 * @param {number[]} fresh
 * @param {number[]} left without the cards shown
 * @param {string} [situation] left out before any card is shown
 */
export function countInWords(card, fresh, left, situation) {
  const { running, tallies, value, threshold, isListed } = readCount(card, fresh, left, situation);
  const where = card.situations.length && situation ? ` on “${situation}”` : "";
  if (card.statistic === "always") {
    if (!card.situations.length) return "This card takes every offer.";
    return `This card keeps no count${where && `, and ${isListed ? "always" : "never"} bets${where}`}.`;
  }
  const kept = [
    ...(tallies.length
      ? [
          `the tallies are ${tallies.map((tally, index) => `${tally} (${nameOf(card.tallies[index], fresh)})`).join(", ")}`,
        ]
      : []),
    ...(card.tags.some(Boolean) ? [`the running count is ${plain(running, 2, true)}`] : []),
  ].join(" and ");
  const number = (/** @type {number} */ each) => plain(each, placesToTellApart(value, threshold), !tallies.length);
  const isWorkedOut = card.statistic !== "running" && Number.isFinite(value);
  const result = isWorkedOut ? `, which comes to ${number(value)}${tallies.length ? "" : " a deck"}` : "";
  const rule = { ">=": "at # or more", ">": "above #", "<=": "at # or less", "<": "below #" }[card.comparison];
  const never = isListed ? "never bets at this depth" : where ? `never bets${where}` : "goes by the cards shown";
  const trigger = threshold === null ? never : `bets${where} ${rule.replace("#", number(threshold))}`;
  return `${kept[0].toUpperCase()}${kept.slice(1)}${result}. The card ${trigger}.`;
}
