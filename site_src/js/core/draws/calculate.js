// From the calculator's fields, as typed, to its results.

import { RANKS, sizeOf, SUITS } from "../cards.js";
import { chanceWithin } from "./chances.js";
import { at, customDeck, Fault, standardDeck, takeOut, wholeNumber } from "./deck.js";

/** @import {Pile} from "./deck.js" */

/**
 * @typedef {object} Inputs
 * @property {string} hand
 * @property {string} known
 * @property {string} question "exactly", "at-least", "within" or "outs"
 * @property {string} target
 * @property {string} limit blank for the target, or for 21 if that is higher and aces are soft
 * @property {string} draws
 * @property {string} deck "standard" or "custom"
 * @property {string} decks
 * @property {string} faces "10" or "ranked"
 * @property {string} ace "1" or "soft"
 * @property {string} values
 * @property {string[]} outs names of suits and ranks
 */

const MOST_DECKS = 8;
const MOST_DRAWS = 10;
const SOFT_ACES_LIMIT = 21;

/**
 * @param {Inputs} inputs
 * @param {"decks" | "draws"} field
 * @param {number} most
 */
function numberUpTo(inputs, field, most) {
  const number = at(field, () => wholeNumber(inputs[field]));
  if (number < 1 || number > most) throw new Fault(field, `Give a number from 1 to ${most}.`);
  return number;
}

/** @param {Inputs} inputs */
function cardsOf(inputs) {
  const [decks, byRank] = [numberUpTo(inputs, "decks", MOST_DECKS), inputs.question === "outs"];
  if (byRank && inputs.deck === "custom")
    throw new Fault("values", "Outs are suits and ranks, so they need the standard deck.");
  const deck =
    inputs.deck === "custom"
      ? at("values", () => customDeck(inputs.values, decks))
      : standardDeck({ decks, facesAreTen: inputs.faces === "10", softAces: inputs.ace === "soft", byRank });
  const needsSuits = byRank && inputs.outs.some((out) => SUITS.includes(out));
  const [held, known] = /** @type {const} */ (["hand", "known"]).map((field) => {
    const cards = at(field, () => deck.read(inputs[field]));
    const suitless = needsSuits && cards.find((card) => card.suit === undefined);
    if (suitless)
      throw new Fault(field, `A suit is among the outs, so ${suitless.text} needs one, as in ${suitless.text}h.`);
    return cards;
  });
  const hand = at("hand", () => takeOut(deck.piles, held)).taken;
  const { left } = at("known", () => takeOut(deck.piles, [...held, ...known]));
  if (!left.some((pile) => pile.count)) throw new Fault(known.length ? "known" : "hand", "No card is left to draw.");
  return { hand, left };
}

/**
 * Every total that the cards can count as, ascending.
 * @param {Pile[]} cards
 */
function totalsOf(cards) {
  const hard = sizeOf(cards.map((card) => card.value));
  return Array.from({ length: 1 + cards.filter((card) => card.isSoft).length }, (_, elevens) => hard + 10 * elevens);
}

/** @param {Inputs} inputs */
function goalOf(inputs) {
  const target = at("target", () => wholeNumber(inputs.target));
  const usualLimit = inputs.deck === "standard" && inputs.ace === "soft" ? Math.max(target, SOFT_ACES_LIMIT) : target;
  const limit = inputs.limit.trim() ? at("limit", () => wholeNumber(inputs.limit)) : usualLimit;
  if (limit < target) throw new Fault("limit", "The limit cannot be below the target.");
  /** @param {Pile[]} cards */
  const total = (cards) => totalsOf(cards).reduce((best, each) => (each <= limit ? each : best));
  /** @param {Pile[]} cards */
  const busts = (cards) => total(cards) > limit;
  /** @param {Pile[]} cards */
  const reaches = (cards) =>
    inputs.question === "exactly"
      ? totalsOf(cards).includes(target)
      : total(cards) >= target && !(inputs.question === "within" && busts(cards));
  return { target, limit, total, busts, reaches };
}

/**
 * @param {Inputs} inputs
 * @throws {Fault}
 */
export function calculate(inputs) {
  const { hand, left } = cardsOf(inputs);
  const goal = inputs.question === "outs" ? null : goalOf(inputs);
  if (!goal && !inputs.outs.length) throw new Fault("outs", "Pick a suit, or some ranks.");
  /** @param {Pile} pile */
  const helps = (pile) =>
    goal?.reaches([...hand, pile]) ??
    [SUITS[pile.suit ?? 0], RANKS[pile.rank ?? 0]].some((name) => inputs.outs.includes(name));
  /** @param {(pile: Pile) => unknown} test */
  const countOf = (test) => sizeOf(left.filter(test).map((pile) => pile.count));
  const busts = (/** @type {Pile} */ pile) => Boolean(goal?.busts([...hand, pile]));

  const [size, favourable] = [countOf(() => true), countOf(helps)];
  const kinds = [...new Map(left.map((pile) => [pile.name, pile])).values()];
  const rows = kinds.map((kind) => ({
    name: kind.name,
    count: countOf((pile) => pile.name === kind.name),
    favourable: countOf((pile) => pile.name === kind.name && helps(pile)),
    total: goal && goal.total([...hand, kind]),
    busts: busts(kind),
  }));

  /** @param {number[]} drawn */
  function judge(drawn) {
    if (!goal) return drawn.includes(0) ? "win" : "open";
    const cards = [...hand, ...drawn.map((kind) => kinds[kind])];
    return goal.reaches(cards) ? "win" : goal.busts(cards) ? "loss" : "open";
  }
  const counts = goal ? rows.map((row) => row.count) : [favourable, size - favourable];
  return {
    handSize: hand.length,
    already: !goal || !hand.length ? null : goal.busts(hand) ? "bust" : goal.reaches(hand) ? "there" : null,
    goal: goal && {
      target: goal.target,
      limit: goal.limit,
      total: goal.total(hand),
      isSoft: goal.total(hand) !== totalsOf(hand)[0],
    },
    size,
    favourable,
    busting: countOf(busts),
    favourableButBusting: countOf((pile) => helps(pile) && busts(pile)),
    valueLeft: sizeOf(left.map((pile) => pile.value * pile.count)),
    rows,
    /** Asked apart, so that a fault in the draws leaves the rest standing. */
    lookAhead() {
      const draws = Math.min(size, numberUpTo(inputs, "draws", MOST_DRAWS));
      return { draws, within: at("draws", () => chanceWithin(counts, draws, judge)) };
    },
  };
}

/** @typedef {ReturnType<typeof calculate>} Results */
