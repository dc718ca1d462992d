// The exact EV of each play but a split, for the cards held and the cards unseen. The tests hold it to the analyser.

import { sizeOf } from "../cards.js";
import { dealerOdds, evOfStanding, NATURAL } from "./dealer.js";
import { ACE, bestTotal, TEN } from "./hand.js";

/** @import {Round} from "./round.js" */

/**
 * In first bets, with the best play from then on. Where the dealer has peeked, there is no natural to lose to.
 * @param {Pick<Round, "hand" | "dealer" | "phase" | "rules" | "charlie" | "surrendersEarly">} round
 * @param {number[]} unseen by value, with the hole card among them
 * @returns {Record<"stand" | "hit" | "double" | "surrender", () => number>} each is worked out when it is asked for
 */
export function handEvs({ hand, dealer, phase, rules, charlie, surrendersEarly }, unseen) {
  const [left, up] = [[...unseen], dealer.firstValue];
  const hasPeeked = rules.peek && phase === "playing";
  const natural = () => (up === ACE ? left[TEN] : up === TEN ? left[ACE] : 0) / sizeOf(left);
  /** @type {Map<string, number>} */
  const known = new Map();

  // These leave out the rounds in which the dealer has a natural, which are put back at the end.
  /** @type {(hardTotal: number, hasAce: boolean, cards: number) => number} */
  function standing(hardTotal, hasAce, cards) {
    if (hardTotal > 21 || cards >= charlie) return (hardTotal > 21 ? -1 : 1) * (1 - natural());
    const odds = dealerOdds(up, left, { hitSoft17: rules.hit_soft_17, peeked: false });
    return evOfStanding(bestTotal(hardTotal, hasAce), odds) + odds[NATURAL];
  }
  /** @type {(hardTotal: number, hasAce: boolean, cards: number, then: typeof standing) => number} */
  function drawing(hardTotal, hasAce, cards, then) {
    let ev = 0;
    for (let value = ACE, size = sizeOf(left); value <= TEN; value++) {
      const count = left[value]--;
      if (count) ev += (count / size) * then(hardTotal + value, hasAce || value === ACE, cards + 1);
      left[value]++;
    }
    return ev;
  }
  /** @type {typeof standing} */
  function best(hardTotal, hasAce, cards) {
    if (hardTotal >= 21 || cards >= charlie) return standing(hardTotal, hasAce, cards);
    const key = left.join();
    if (!known.has(key)) {
      const hit = drawing(hardTotal, hasAce, cards, best);
      known.set(key, bestTotal(hardTotal, hasAce) <= 11 ? hit : Math.max(hit, standing(hardTotal, hasAce, cards))); // a card cannot hurt 11
    }
    return /** @type {number} */ (known.get(key));
  }

  /** @type {(ev: number, lostToANatural?: number) => number} */
  const whole = (ev, lostToANatural = 1) => (hasPeeked ? ev / (1 - natural()) : ev - lostToANatural * natural());
  const { hardTotal, hasAce, size } = hand;
  return {
    stand: () => whole(standing(hardTotal, hasAce, size)),
    hit: () => whole(drawing(hardTotal, hasAce, size, best)),
    double: () => whole(2 * drawing(hardTotal, hasAce, size, standing), rules.peek ? 1 : 2),
    surrender: () => whole(-0.5 * (1 - natural()), surrendersEarly ? 0.5 : 1),
  };
}
