// What lies on the felt, as plain data that a view can draw and a worker can send.

/** @import {Hand} from "./rules.js" */

/** @typedef {{cards: (number | null)[], words: string}} Shown a card that is face down is null */
/** @typedef {{dealer: Shown, hands: (Shown & {stake: number, free: number, result: number | null, isTurn: boolean})[], others: Shown[]}} Layout */

/** @type {Layout} */
export const BARE_FELT = { dealer: { cards: [], words: "" }, hands: [], others: [] };

/** @param {Hand} hand */
export function inWords({ total, state, states }) {
  return total > 21 ? `${total}, bust` : `${states.soft[state] && total < 21 ? "soft " : ""}${total}`;
}

/** @param {Hand} dealer */
export const dealerShown = (dealer) => ({
  cards: dealer.cards,
  words: dealer.size === 2 && dealer.total === 21 ? "natural" : inWords(dealer),
});

/**
 * @param {import("./round.js").Round} round
 * @param {number} bet
 * @returns {Layout}
 */
export function layoutOf({ dealer, hands, handCount, allHands, turn, isLive, hidden, rules }, bet) {
  const { wins, loses } = rules.player;
  return {
    dealer: hidden.length
      ? { cards: rules.peeks ? [dealer.held[0], null] : [dealer.held[0]], words: "" }
      : dealerShown(dealer),
    hands: hands
      .slice(0, handCount)
      .map((hand, index) => ({
        cards: hand.cards,
        words: rules.names[hand.state] || (hand.size > 1 ? inWords(hand) : ""),
        stake: loses[hand.state] * bet,
        free: (wins[hand.state] - loses[hand.state]) * bet,
        result: isLive ? null : hand.result * bet,
        isTurn: isLive && handCount > 1 && index === turn,
      })),
    others: hands.slice(handCount, allHands).map((hand) => ({ cards: hand.cards, words: inWords(hand) })),
  };
}
