// A card is a number from 0 to 51: four times its rank, from ace to king, plus its suit.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["clubs", "diamonds", "hearts", "spades"];
export const SUIT_SYMBOLS = ["♣", "♦", "♥", "♠"];

/** @param {number} card */
export const rankName = (card) => RANKS[card >> 2];

/** @param {number} card */
export const isRed = (card) => card % 4 === 1 || card % 4 === 2;

/** @param {number} card */
export const spokenName = (card) =>
  `${{ A: "ace", J: "jack", Q: "queen", K: "king" }[rankName(card)] ?? rankName(card)} of ${SUITS[card % 4]}`;

/** @param {number[]} left how many there are of each card */
export const sizeOf = (left) => left.reduce((size, count) => size + count, 0);

/**
 * @param {ArrayLike<number>} left
 * @param {number[]} group
 */
export function leftIn(left, group) {
  let count = 0;
  for (let each = 0; each < group.length; each++) count += left[group[each]];
  return count;
}

/**
 * @param {number[]} left
 * @param {number[]} seen
 */
export function without(left, seen) {
  const rest = [...left];
  for (const card of seen) rest[card]--;
  return rest;
}

/**
 * @param {number[]} left
 * @param {number[]} group
 */
export const mostPlentiful = (left, group) => group.reduce((best, card) => (left[card] > left[best] ? card : best));

/**
 * @param {number[]} left not all zero
 * @param {() => number} random
 */
export function randomCard(left, random = Math.random) {
  let place = Math.floor(random() * sizeOf(left));
  return left.findIndex((count) => (place -= count) < 0);
}
