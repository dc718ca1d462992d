// A deck as piles of like cards, and cards as people type them.

import { RANKS, sizeOf, SUIT_SYMBOLS } from "../cards.js";

/**
 * @typedef {object} Pile
 * @property {string} name its row of the results
 * @property {number} value an ace's lower one
 * @property {boolean} isSoft it may also count 10 more
 * @property {number} count
 * @property {number} [rank] from 0, in a standard deck
 * @property {number} [suit]
 */

/** @typedef {{text: string, isLoose: boolean, fits: (pile: Pile) => boolean, suit?: number}} Typed */

/**
 * @typedef {object} Deck
 * @property {Pile[]} piles
 * @property {(text: string) => Typed[]} read
 */

const LONGEST_TEXT = 4000;
const MOST_VALUES = 100;
const LARGEST_VALUE = 9999;
const CARD = /(1[0-3]|[1-9atjqk])([cdhs]?)/g;

/** A fault in what the reader typed at one field. */
export class Fault extends Error {
  /**
   * @param {string} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * Runs `read`, and puts any RangeError at this field.
 * @template Result
 * @param {string} field
 * @param {() => Result} read
 */
export function at(field, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? new Fault(field, error.message) : error;
  }
}

/** @param {string} text */
function wordsOf(text) {
  if (text.length > LONGEST_TEXT)
    throw new RangeError(`The limit is ${LONGEST_TEXT.toLocaleString("en-US")} characters.`);
  const [grouped] =
    /(?<![\d,])\d{1,3},0\d\d(?!\d)/.exec(text) ??
    /(?<![\d,])\d{1,3},\d{3}(?=[,;]?\s)|(?<=\s-?)\d{1,3},\d{3}(?![\d,])|^-?\d{1,3},\d{3}$/.exec(text.trim()) ??
    [];
  if (grouped)
    throw new RangeError(
      `The comma in “${grouped}” could mark thousands or part two cards. Write ${grouped.replace(",", "")} for one card, or ${grouped.replace(",", ", ")} for two.`,
    );
  return text.replaceAll("−", "-").match(/[^\s,;]+/g) ?? [];
}

/** @param {string} word */
export function wholeNumber(word) {
  const text = word.trim().replace("−", "-");
  if (!/^[+-]?\d+$/.test(text))
    throw new RangeError(text ? `“${word.trim()}” is not a whole number.` : "Give a whole number.");
  if (Math.abs(Number(text)) > LARGEST_VALUE)
    throw new RangeError(`The limit is ${LARGEST_VALUE.toLocaleString("en-US")}.`);
  return Number(text) + 0;
}

/**
 * @param {string} list
 * @param {number} copies
 * @returns {Deck}
 */
export function customDeck(list, copies) {
  const values = wordsOf(list).map(wholeNumber);
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  if (!values.length) throw new RangeError("The deck is empty. List its values, such as 1, 2, 3.");
  if (distinct.length > MOST_VALUES) throw new RangeError(`The limit is ${MOST_VALUES} different values.`);
  return {
    piles: distinct.map((value) => ({
      name: String(value),
      value,
      isSoft: false,
      count: copies * values.filter((each) => each === value).length,
    })),
    read: (text) =>
      wordsOf(text)
        .map(wholeNumber)
        .map((value) => ({ text: String(value), isLoose: true, fits: (pile) => pile.value === value })),
  };
}

/**
 * @param {{decks: number, facesAreTen: boolean, softAces: boolean, byRank: boolean}} options
 *   `byRank` keeps tens and faces apart even where they have one value
 * @returns {Deck}
 */
export function standardDeck({ decks, facesAreTen, softAces, byRank }) {
  const tensAreOne = facesAreTen && !byRank;
  const piles = Array.from({ length: 52 }, (_, card) => {
    const rank = card >> 2;
    const value = facesAreTen ? Math.min(10, rank + 1) : rank + 1;
    return {
      name: tensAreOne && rank >= 9 ? "10 to K" : RANKS[rank],
      value,
      isSoft: softAces && rank === 0,
      count: decks,
      rank,
      suit: card % 4,
    };
  });

  /** @param {string} name */
  function rankOf(name) {
    const rank = /\d/.test(name) ? Number(name) - 1 : "a--------tjqk".indexOf(name);
    if (name === "11" && softAces && !byRank) {
      if (facesAreTen) return 0;
      throw new RangeError("11 could be a jack or an ace here. Write J or A.");
    }
    if (Number(name) > 10 && tensAreOne) throw new RangeError(`This deck has no card worth ${name}.`);
    return rank;
  }

  /** @param {string} word */
  function readWord(word) {
    const plain = word
      .toLowerCase()
      .replace(/^(ace|jack|queen|king|ten)s?$/, (name) => (name.endsWith("s") ? "?" : name[0]))
      .replace(/\ufe0f|\.$/g, "")
      .replace(/[♣♦♥♠♧♢♡♤]/g, (symbol) => "cdhs"["♣♦♥♠♧♢♡♤".indexOf(symbol) % 4]);
    const cards = [...plain.matchAll(CARD)];
    // AhKh and AK are two cards, but 25 is more likely a slip than a 2 and a 5.
    if (
      cards.map(([text]) => text).join("") !== plain ||
      (cards.length > 1 && cards.slice(1).some(({ index }) => /^\d\d/.test(plain.slice(index - 1))))
    ) {
      throw new RangeError(`“${word}” is not a card. Write A, 2 to 10, J, Q or K, and perhaps a suit, as in 7h.`);
    }
    return cards.map(([, name, letter]) => {
      const [rank, suit] = [rankOf(name), letter ? "cdhs".indexOf(letter) : undefined];
      const isAnyTen = tensAreOne && rank === 9 && !letter;
      const fits = (/** @type {Pile} */ pile) =>
        isAnyTen ? pile.value === 10 : pile.rank === rank && (suit ?? pile.suit) === pile.suit;
      return { text: RANKS[rank] + (suit === undefined ? "" : SUIT_SYMBOLS[suit]), isLoose: isAnyTen, fits, suit };
    });
  }

  return {
    piles,
    read: (text) =>
      wordsOf(text.replace(/(?<=\S)[-+/]|[+/]/g, " ").replace(/ ([♣♦♥♠])(?![\dA-Z])/gi, "$1")).flatMap(readWord),
  };
}

/**
 * What is left, and the pile that each card came from. The most exactly named cards are taken first.
 * @param {Pile[]} piles
 * @param {Typed[]} cards
 */
export function takeOut(piles, cards) {
  const left = piles.map((pile) => ({ ...pile }));
  const looseness = (/** @type {Typed} */ card) => Number(card.suit === undefined) + Number(card.isLoose);
  const taken = [...cards]
    .sort((a, b) => looseness(a) - looseness(b))
    .map((card) => {
      const from = left.find((pile) => pile.count > 0 && card.fits(pile));
      if (!from) {
        const held = sizeOf(piles.filter(card.fits).map((pile) => pile.count));
        throw new RangeError(
          held ? `Too many of ${card.text}: the deck holds ${held}.` : `The deck holds no ${card.text}.`,
        );
      }
      from.count--;
      return from;
    });
  return { left, taken };
}
