// Harvey Dubner's count.

import { VALUES } from "./hand.js";

export const HI_LO = Int8Array.from(VALUES, (value) => (value === 1 || value === 10 ? -1 : value <= 6 ? 1 : 0));

/**
 * To the nearest half deck. A tie rounds up, and the least is half a deck.
 * @param {number} cardsUnseen
 */
export const decksByEye = (cardsUnseen) => Math.max(1, Math.floor((cardsUnseen + 13) / 26)) / 2;

/**
 * Rounded down, so that −0.5 is −1.
 * @param {number} running
 * @param {number} cardsUnseen
 */
export const trueCount = (running, cardsUnseen) => Math.floor(running / decksByEye(cardsUnseen));
