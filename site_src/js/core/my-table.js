// The reader's settings, and the casino table that they make of one bet's own.

import { betsAt } from "./plans.js";

/** @import {Results} from "./results.js" */

/** @typedef {Record<string, string | undefined>} Typed by name, such as "stake" */
/** @typedef {Record<string, string | undefined>} Settings by place, such as "baccarat.stake". site/results.py names the places */
/**
 * As verdict/answer.py has it.
 * @typedef {{cut: number, stake: number, main: number, pace: number, bankroll: number | null, hours: number, mostMoney: boolean, plan: number | null, bets: number[]}} Table
 */

export const MOST_UNITS = 1000;
const BACCARAT_SHOE = 416;

/**
 * These are the reader's and not the table's. They move no verdict, and no link carries them.
 * @param {string} place
 */
export const isPrivate = (place) => place === "bankroll" || place === "hours";

/** @type {(least: number, most: number, step?: number) => (text: string) => boolean} */
const within = (least, most, step) => (text) =>
  text.trim() !== "" && Number(text) >= least && Number(text) <= most && !(step && Number(text) % step);

/** @type {Record<string, (text: string) => boolean>} */
const IS_READABLE = {
  stake: within(1, 1e9),
  main: within(0, 1e9),
  dealt: within(1, 100),
  cut: within(0, 1e4, 1),
  pace: within(1, 1e4),
  bankroll: within(1, 1e9),
  hours: within(0.1, 1e5),
  trigger: (text) => text === "most-money",
  plan: within(1, 100, 1),
  spread: within(1, MOST_UNITS, 1),
  leave: within(-200, 200, 1),
  ramp: (text) => text.split(" ").every(within(0, MOST_UNITS)),
};

/**
 * Without what cannot be read.
 * @param {Record<string, unknown>} settings by name or by place
 * @returns {Record<string, string>}
 */
export function readable(settings) {
  const texts = Object.entries(settings).map(([place, value]) => [
    place,
    typeof value === "number" || typeof value === "string" ? String(value) : "",
  ]);
  return Object.fromEntries(
    texts.filter(([place, text]) => IS_READABLE[place.slice(place.lastIndexOf(".") + 1)]?.(text) === true),
  );
}

/** @type {(dealt: number, size: number) => number} rounded as a bet file's `dealt` is */
export const cutAt = (dealt, size) => size - Math.round((size * dealt) / 100);

/**
 * With digits enough to give the same cut again.
 * @param {number} cut
 * @param {number} size
 */
export function dealtAt(cut, size) {
  const shares = [0, 1, 2].map((places) => Number((100 * (1 - cut / size)).toFixed(places)));
  return shares.find((dealt) => cutAt(dealt, size) === cut) ?? shares[2];
}

/**
 * Puts what was typed, or came in an address, in a bet's places. A cut may be given in cards or as a share.
 * @param {Typed} typed
 * @param {Pick<Results, "places" | "size">} bet
 * @returns {Settings}
 */
export function placed(typed, { places, size }) {
  const { cut, dealt } = readable(typed);
  /** @type {Typed} */
  const given = {
    main: typed.unit,
    cut: dealt && String(cutAt(Number(dealt), size)),
    dealt: cut && String(dealtAt(Number(cut), size)),
    ...typed,
  };
  return Object.fromEntries(
    Object.entries(places).flatMap(([name, place]) => (given[name] === undefined ? [] : [[place, given[name]]])),
  );
}

/**
 * For one table that is meant for every game, as format 1 kept it and as a link to the list may give it.
 * @param {Typed} typed
 * @returns {Settings}
 */
export function forEveryGame(typed) {
  const games = Object.entries({ baccarat: "cut", blackjack: "dealt", draw: "dealt" }).map(([game, depth]) => {
    const places = Object.fromEntries(["stake", "main", depth, "pace"].map((name) => [name, `${game}.${name}`]));
    return placed(
      { ...typed, ...(depth === "cut" ? {} : { cut: undefined }) },
      { places: { ...places, bankroll: "bankroll" }, size: BACCARAT_SHOE },
    );
  });
  return Object.assign({}, ...games);
}

/**
 * @param {Results} results
 * @param {Typed} typed
 * @param {number} [place] of a plan other than the reader's, which keeps its own bets
 * @returns {Table}
 */
export function tableAt({ own, size, lastCut, mostStake, plans, places }, typed, place) {
  const given = readable(Object.fromEntries(Object.keys(places).map((name) => [name, typed[name]])));
  /** @param {string} name */
  const number = (name) => (name in given ? Number(given[name]) : undefined);
  const cut = Math.min(lastCut, number("cut") ?? (given.dealt ? cutAt(Number(given.dealt), size) : own.cut));
  const table = {
    cut,
    pace: number("pace") ?? own.pace,
    bankroll: number("bankroll") ?? own.bankroll,
    hours: number("hours") ?? own.hours,
    mostMoney: "trigger" in given,
  };
  if (!plans.length)
    return {
      ...table,
      stake: Math.min(number("stake") ?? own.stake, mostStake ?? Infinity),
      main: number("main") ?? own.main,
      plan: null,
      bets: [],
    };

  const chosen = Math.min(plans.length, number("plan") ?? 1) - 1;
  const plan = plans[place ?? chosen];
  // A plan is measured at a few cuts alone.
  const measured = Object.keys(plan.cuts)
    .map(Number)
    .reduce((best, each) => (Math.abs(each - cut) < Math.abs(best - cut) ? each : best));
  const bets = betsAt(
    plan,
    measured,
    plan === plans[chosen]
      ? { spread: number("spread"), leave: number("leave"), ramp: given.ramp?.split(" ").map(Number) }
      : {},
  );
  const stake = Math.min(number("main") || plan.unit, (mostStake ?? Infinity) / Math.max(...bets));
  return { ...table, cut: measured, stake, main: 0, plan: place ?? chosen, bets };
}
