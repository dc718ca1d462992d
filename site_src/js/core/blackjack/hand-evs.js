// The exact EV of each play, for the cards held and the cards unseen. A split is not split again.
// The tests hold it to the analyser.

import { sizeOf } from "../cards.js";
import { byValue, dealerOdds, evOfStanding } from "./dealer.js";
import { ACE, EARLY_SURRENDER, FLAGS, NATURAL, playOf, SPLIT, TEN, withACard } from "./rules.js";

/** @import {Choice, Round} from "./round.js" */

/**
 * Returns a function that gives a choice's EV in first bets, with the best play from then on.
 * @param {Round} round
 * @param {number[]} unseen the cards, with the hole card among them
 * @returns {(choice: Choice) => number} to decline is to make the best play that waits for the peek
 */
export function handEvs({ hand, shown, phase, rules, column, allowed }, unseen) {
  const [left, up, { player }] = [byValue(unseen), rules.showsBoth ? 0 : shown[0], rules];
  const bySuit = [0, 1, 2, 3].map((suit) => byValue(unseen.filter((card) => card % 4 === suit)));
  const natural = () => (up === ACE ? left[TEN] : up === TEN ? left[ACE] : 0) / sizeOf(left);
  /** @type {Map<string, number>} */
  const known = new Map();

  // Where the dealer peeks, these leave out the rounds that a natural ends.
  /** @param {number} state */
  function standing(state) {
    const pay = player.pay[state];
    const ev = player.waits[state]
      ? evOfStanding(pay, dealerOdds(rules, shown, left))
      : natural() * pay[NATURAL] + (1 - natural()) * pay[0];
    return rules.peeks ? ev - natural() * pay[NATURAL] : ev;
  }
  /** @type {(state: number, flag: number) => number} */
  function making(state, flag) {
    const after = player.after[state][playOf(flag)];
    if (flag === SPLIT) {
      const halves = [after, player.splitOff[state]].map((empty, half) => withACard(player, empty, hand.held[half]));
      return sizeOf(halves.map((half) => making(half, FLAGS.hit)));
    }
    if (!flag || flag === FLAGS.rescue || flag > SPLIT) return standing(after);
    const [next, size] = [player.next[after], sizeOf(left)];
    let ev = 0;
    next.forEach((longer, kind) => {
      const [value, ofItsSuit] = [1 + (kind % TEN), next.length > TEN ? bySuit[Math.floor(kind / TEN)] : [...left]];
      const count = ofItsSuit[value]--;
      left[value]--;
      if (count > 0) ev += (count / size) * best(longer);
      left[value]++;
      ofItsSuit[value]++;
    });
    return ev;
  }
  /** @param {number} state */
  function best(state, flags = player.stops[state] ? 0 : player.allowed[state][column]) {
    const key = `${state} ${left}`;
    const plays = () => Object.values(FLAGS).filter((flag) => !flag || flag & flags & ~SPLIT);
    if (!known.has(key)) known.set(key, Math.max(...plays().map((flag) => making(state, flag & flags))));
    return /** @type {number} */ (known.get(key));
  }

  return (choice) => {
    const flag = choice === "insure" || choice === "decline" ? 0 : FLAGS[choice] & allowed;
    const ev = choice === "decline" ? best(hand.state, allowed & (SPLIT - 1)) : making(hand.state, flag);
    if (!rules.peeks || phase === "playing") return rules.peeks ? ev / (1 - natural()) : ev;
    return ev + natural() * player.pay[player.after[hand.state][playOf(flag & EARLY_SURRENDER)]][NATURAL];
  };
}
