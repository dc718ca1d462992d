// States of a shoe, drawn one by one, with each outcome's chance in each. Any pay table is then a dot product.

import { ROUNDING } from "../oracle.js";
import { chancesIn } from "../polynomial.js";
import { Random } from "../random.js";
import { NOT_DRAWN, offerOn, situationOf } from "../shown.js";

/** @import {Polynomial} from "../oracle.js" */
/** @import {Shown} from "../shown.js" */

/**
 * @typedef {object} Sample
 * @property {number} draws with those on which the bet was not offered, which are not kept
 * @property {Uint16Array[]} states the cards unseen when the bet is made
 * @property {Int32Array} unseen how many they are
 * @property {Float64Array} weights the share of all rounds dealt that each stands for
 * @property {string[]} situations their names, or one blank where no card is shown
 * @property {Int32Array} situationOf
 * @property {Float64Array[]} chances by outcome
 */

const DRAWN_EVENLY = 0.15; // the other states are drawn where the EV varies most, which is deep in the shoe
const SHOWINGS = 6; // that a state is given, so that a rare offer still leaves enough

/**
 * @param {Float64Array} shares by cards unseen
 * @param {number} draws
 * @returns {Generator<[unseen: number, weight: number]>}
 */
function* depthsToDraw(shares, draws) {
  const swings = shares.map((share, unseen) => share && share * (1 / unseen - 1 / shares.length));
  const [allShares, allSwings] = [shares, swings].map((each) => each.reduce((sum, part) => sum + part));
  let due = 0.5;
  for (const [unseen, share] of shares.entries()) {
    const expected =
      share && draws * ((DRAWN_EVENLY * share) / allShares + ((1 - DRAWN_EVENLY) * swings[unseen]) / allSwings);
    for (due += expected; due >= 1; due--) yield [unseen, share / expected];
  }
}

/**
 * One of several showings that make an offer, and the share of them that do.
 * @param {Shown} oracle
 * @param {number[]} stack shuffled as far as `unseen`
 * @param {number} unseen
 */
function anOffer(oracle, stack, unseen) {
  const cards = oracle.classOf.length;
  const tries = Math.min(SHOWINGS, Math.floor(unseen / cards));
  const offers = Array.from({ length: tries }, (_, each) =>
    offerOn(oracle, stack.slice(each * cards, (each + 1) * cards)),
  ).filter(Boolean);
  return offers[0] && { ...offers[0], share: offers.length / tries };
}

/**
 * @param {Polynomial | Shown} oracle
 * @param {number[]} shoe
 * @param {Float64Array} shares of the rounds dealt, by cards unseen
 * @param {number} draws
 * @param {number} seed
 * @returns {Sample}
 */
export function drawSample(oracle, shoe, shares, draws, seed) {
  const [random, room] = [new Random(seed), new Uint16Array(52 * (draws + 1))];
  const stack = shoe.flatMap((count, card) => Array(count).fill(card));
  const bets = oracle.kind === "shown" ? oracle.bets : [oracle.terms];
  /** @type {{left: Uint16Array, unseen: number, weight: number, situation: string}[][]} */
  const byBet = bets.map(() => []);
  let used = 0;
  for (const [unseen, weight] of depthsToDraw(shares, draws)) {
    const left = room.subarray(used, (used += 52));
    for (let place = 0; place < unseen; place++) {
      const other = place + random.below(stack.length - place);
      const card = stack[other];
      stack[other] = stack[place];
      stack[place] = card;
      left[card]++;
    }
    if (oracle.kind !== "shown") {
      byBet[0].push({ left, unseen, weight, situation: "" });
      continue;
    }
    const offer = anOffer(oracle, stack, unseen);
    if (!offer) continue;
    const seen = offer.shown.filter((card) => card !== NOT_DRAWN);
    for (const card of seen) left[card]--;
    byBet[offer.bet].push({
      left,
      unseen: unseen - seen.length,
      weight: weight * offer.share,
      situation: situationOf(oracle, offer.shown),
    });
  }

  const [kept, outcomes] = [byBet.flat(), oracle.pays.length];
  const [weights, chances] = [
    Float64Array.from(kept, ({ weight }) => weight),
    oracle.pays.map(() => new Float64Array(kept.length)),
  ];
  let state = 0;
  byBet.forEach((some, bet) => {
    const joint = chancesIn(
      bets[bet],
      oracle.groups,
      outcomes + 1,
      some.map(({ left }) => left),
    );
    for (let each = 0; each < some.length; each++, state++) {
      const offered = oracle.kind === "shown" ? joint[outcomes][each] : 1; // an offer may hang on a hidden card
      weights[state] *= offered;
      for (let outcome = 0; outcome < outcomes && offered > ROUNDING; outcome++)
        chances[outcome][state] = joint[outcome][each] / offered;
    }
  });
  const numbers = new Map([...new Set(kept.map(({ situation }) => situation))].map((name, number) => [name, number]));
  return {
    draws,
    states: kept.map(({ left }) => left),
    unseen: Int32Array.from(kept, ({ unseen }) => unseen),
    weights,
    situations: [...numbers.keys()],
    situationOf: Int32Array.from(kept, ({ situation }) => numbers.get(situation) ?? 0),
    chances,
  };
}

/**
 * The mean of one unit's result, or of its square, in each state.
 * @param {Sample} sample
 * @param {number[]} pays
 * @param {1 | 2} power
 */
export function momentsIn({ chances, weights }, pays, power) {
  const ofALoss = (-1) ** power;
  const moments = new Float64Array(weights.length).fill(ofALoss);
  pays.forEach((pay, outcome) => {
    const [chance, beyond] = [chances[outcome], pay ** power - ofALoss];
    for (let state = 0; state < moments.length; state++) moments[state] += beyond * chance[state];
  });
  return moments.map((moment) => (Math.abs(moment) < ROUNDING ? 0 : moment));
}
