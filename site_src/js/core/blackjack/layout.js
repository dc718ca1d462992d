// What lies on the felt, as plain data that a view can draw and a worker can send.

/** @import {Hand} from "./hand.js" */

/** @typedef {{cards: (number | null)[], words: string}} Shown a card that is face down is null */
/** @typedef {{dealer: Shown, hands: (Shown & {stake: number, result: number | null, isTurn: boolean})[]}} Layout */

/** @type {Layout} */
export const BARE_FELT = { dealer: { cards: [], words: "" }, hands: [] };

/**
 * @param {Hand} hand
 * @param {boolean} mayBeNatural
 */
export function inWords(hand, mayBeNatural) {
  if (mayBeNatural && hand.isTwoCard21) return "natural";
  return hand.total > 21 ? `${hand.total}, bust` : `${hand.isSoft && hand.total < 21 ? "soft " : ""}${hand.total}`;
}

/**
 * @param {import("./round.js").Round} round
 * @param {number} bet
 * @returns {Layout}
 */
export function layoutOf({ dealer, hands, handCount, turn, isLive, charlie, rules }, bet) {
  return {
    dealer: isLive
      ? { cards: rules.peek ? [dealer.held[0], null] : [dealer.held[0]], words: "" }
      : { cards: dealer.cards, words: inWords(dealer, true) },
    hands: hands
      .slice(0, handCount)
      .map((hand, index) => ({
        cards: hand.cards,
        words:
          hand.size >= charlie && hand.total <= 21 ? "Charlie" : hand.size > 1 ? inWords(hand, handCount === 1) : "",
        stake: hand.stake * bet,
        result: isLive ? null : hand.result * bet,
        isTurn: isLive && handCount > 1 && index === turn,
      })),
  };
}
