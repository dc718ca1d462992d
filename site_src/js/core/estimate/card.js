// An estimate's count, as a card to read and as a table of a bet file.

import { leftIn, rankName, SUIT_SYMBOLS } from "../cards.js";
import { nameOf } from "../count-words.js";
import { plain } from "../format.js";
import { LOWEST } from "./triggers.js";

/** @import {Card} from "./estimate.js" */
/** @import {Statistic} from "./triggers.js" */

/** @param {Statistic} statistic */
const tagsByCard = ({ groups, tags }) =>
  Array.from({ length: 52 }, (_, card) => tags[groups.findIndex((group) => group.includes(card))] ?? 0);

/** @param {Statistic} statistic */
export function titleOf({ kind, groups, tags }) {
  if (kind === "per-deck") return `Level ${Math.max(...tags.map(Math.abs))} true count`;
  return {
    always: "No count",
    pairs: "Pair tally",
    spread: groups.length === 2 ? "Colour spread" : "Spread of the suits",
  }[kind];
}

/**
 * The tags, highest first, or the starting tallies.
 * @param {Statistic} statistic
 * @param {number[]} shoe
 * @returns {[cards: string, figure: string][]}
 */
export function stripOf(statistic, shoe) {
  if (statistic.kind !== "per-deck")
    return statistic.groups.map((group) => [nameOf(group, shoe), String(leftIn(shoe, group))]);
  const tags = tagsByCard(statistic);
  return [...new Set(statistic.tags)]
    .sort((a, b) => b - a)
    .map((tag) => [
      nameOf(
        [...tags.keys()].filter((card) => tags[card] === tag),
        shoe,
      ),
      plain(tag, 0, true),
    ]);
}

/**
 * @param {Statistic} statistic
 * @param {number | undefined} trigger
 */
export function triggerInWords({ kind, step }, trigger) {
  if (trigger === undefined || trigger === LOWEST) return trigger ? "always" : "never";
  return `${plain(trigger * step, 2, kind === "per-deck")} or ${step > 0 ? "more" : "less"}`;
}

/**
 * Situations that share their triggers share a row. There are none where no card is shown.
 * @param {Card} card
 * @returns {string[][]} the situations, and each trigger
 */
export function situationRows({ statistic, triggers, steadiest }) {
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const [name, trigger] of [...triggers]
    .filter(([each]) => each)
    .sort(([a, one], [b, other]) => one - other || a.localeCompare(b, "en", { numeric: true }))) {
    const key = [trigger, ...(steadiest ? [steadiest.get(name)] : [])]
      .map((each) => triggerInWords(statistic, each))
      .join("|");
    rows.set(key, [...(rows.get(key) ?? []), name]);
  }
  return [...rows].map(([key, names]) => [names.join(" · "), ...key.split("|")]);
}

/**
 * @param {Card} card
 * @param {boolean} hasShownCards
 * @param {number} size of the shoe
 */
export function stepsOf({ statistic, triggers, steadiest }, hasShownCards, size) {
  if (statistic.kind === "always")
    return [`Keep no count. Bet whenever it is offered${hasShownCards ? " on cards that are listed below" : ""}.`];
  const tally = "Start each tally at the figure shown, and take one off for each such card that you see.";
  const byDepth =
    size < 40
      ? "by the number of cards that you have not seen, and multiply by 52"
      : "by the decks of 52 cards that you have not seen";
  const [keep, workOut] = {
    "per-deck": ["Start at 0, and add the tag of each card that you see.", `Divide ${byDepth}, without rounding.`],
    spread: [tally, `Take the lowest tally from the highest, and divide ${byDepth}.`],
    pairs: [tally, "Add up r(r−1) for each tally r. With n the total of the tallies, divide n(n−1) by that."],
  }[statistic.kind];
  const [own, later] = [triggers, steadiest].map((each) => triggerInWords(statistic, each?.get("")));
  const meets = steadiest ? `${own} for the most money, or ${later} for the least risk` : own;
  const decide = hasShownCards
    ? "Bet when the result meets the trigger for the cards shown. Pass on any that are not listed."
    : `Bet when the result is ${meets}.`;
  return [
    `${keep} Start again at every shuffle.`,
    ...(hasShownCards ? ["Count the cards shown before you decide."] : []),
    workOut,
    decide,
  ];
}

/**
 * For the oracle and the drill.
 * @param {Statistic} statistic
 * @param {import("./triggers.js").Triggers} triggers
 * @returns {import("../counts.js").CountCard}
 */
export function asCountCard(statistic, triggers) {
  const { kind, groups, step } = statistic;
  /** @param {number} trigger */
  const threshold = (trigger) => (kind === "always" ? 0 : trigger * step);
  const only = triggers.get("");
  return {
    statistic: kind,
    tags: tagsByCard(statistic),
    start: 0,
    tallies: kind === "per-deck" ? [] : groups,
    comparison: step > 0 ? ">=" : "<=",
    thresholds: [[0, threshold(only ?? 0), 0]],
    situations: only === undefined ? [...triggers].map(([name, trigger]) => [name, threshold(trigger)]) : [],
  };
}

/**
 * The keys of a `[[count]]`. A bet file cannot hold a list of situations or a tally of ranks.
 * @param {Card} card
 * @param {number[]} shoe
 * @returns {string[]} one table, or none
 */
export function asCountTable({ statistic, triggers }, shoe) {
  const trigger = triggers.get("");
  if (statistic.kind !== "per-deck" || trigger === undefined) return [];
  const tags = tagsByCard(statistic);
  const keys = [...tags.keys()]
    .filter((card) => shoe[card])
    .map((card) => {
      const isWhole = tags.every((tag, other) => other >> 2 !== card >> 2 || !shoe[other] || tag === tags[card]);
      return `"${rankName(card).replace("10", "T")}${isWhole ? "" : SUIT_SYMBOLS[card % 4]}" = ${tags[card]}`;
    });
  return [
    `name = "From the browser's estimate"\ntags = { ${[...new Set(keys)].join(", ")} }\ntrue_count = ">= ${trigger * statistic.step}"\n`,
  ];
}
