// The chart and the count card of a reader's own plan, as the templates draw them for a file's.

import { filled, rampInDollars } from "../../core/answer-words.js";
import { counted, plain, signed } from "../../core/format.js";
import { asResults } from "../../core/own-plan/plan.js";
import { handOf } from "../../core/own-plan/typed.js";
import { element, tableRow } from "../dom.js";
import { foundAt } from "../sources.js";

/** @import {gameOf, OwnPlan} from "../../core/own-plan/plan.js" */

/**
 * @param {string} className
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(className, headings, rows) {
  const head = element("tr", "", ...headings.map((each) => Object.assign(element("th", "", each), { scope: "col" })));
  return element("table", className, element("thead", "", head), element("tbody", "", ...rows));
}

/** @type {(pairs: string[][], ariaLabel: string) => HTMLElement} */
const strip = (pairs, ariaLabel) =>
  Object.assign(
    element(
      "dl",
      "strip",
      ...pairs.map(([key, value]) => element("div", "", element("dt", "", key), element("dd", "", value))),
    ),
    { ariaLabel },
  );

/** @param {ReturnType<typeof gameOf>} game */
export function chartOf({ printed, legend, rules }) {
  const rows = printed.map(({ name, row, kind, cells }, place) => {
    const line = tableRow(name, ...cells.map(([letters]) => letters));
    cells.forEach(([, action], column) => line.cells[column + 1].classList.toggle(action, action !== "hit"));
    line.classList.toggle("new-kind", place > 0 && kind !== printed[place - 1].kind);
    line.dataset.hand = row;
    return line;
  });
  const frame = element("div", "frame", table("strategy", ["Hand", ...rules.columns], rows));
  return [
    Object.assign(frame, { role: "group", ariaLabel: "Basic strategy", tabIndex: 0 }),
    element("p", "note", legend),
  ];
}

/** @param {OwnPlan} own as text/plan_text.py chooses them */
function stepsOf({ terms: { steps }, typed, plan, listed }) {
  const blanks = {
    start: plain(plan.start, 2, true),
    decks: "decks",
    depth: typed.depth === "exact" ? "" : filled(steps.depth, { rule: typed.depth }),
    rounding: steps[plan.rounding],
    weight: plain(plan.aceWeight),
    count: plan.depthStep ? "true count" : "running count",
    below: signed(plan.leaveBelow ?? 0),
  };
  const insurance = listed.find(({ cell }) => !cell);
  return Object.entries({
    start: true,
    divide: plan.depthStep,
    aces: plan.aceWeight,
    round: !plan.depthStep && plan.aceWeight,
    bet: true,
    spots: plan.spots.some((spots) => spots > 1),
    leave: plan.leaveBelow !== null,
    [listed.length ? "indices" : "chart"]: true,
    "no insurance": !insurance,
    "insure all": insurance && plan.spots.some((spots) => spots > 1),
    unrounded: insurance && insurance.count % 1,
  }).flatMap(([step, applies]) => (applies ? [filled(steps[step], blanks)] : []));
}

/** @param {OwnPlan} own */
function indicesOf({ listed, indexNote, game }) {
  /** @param {OwnPlan["listed"][number]} index insurance, then surrender, then as the chart runs */
  const place = ({ cell, play }) =>
    cell
      ? (play === "surrender" ? 1e4 : 2e4) +
        1e3 * ["hard", "soft", "pair"].indexOf(cell.kind) +
        20 * cell.number +
        game.rules.columns.indexOf(cell.up)
      : 0;
  const rows = [...listed]
    .sort((one, other) => place(one) - place(other))
    .map(({ cell, play, atLeast, count, instead }) =>
      tableRow(
        cell ? `${handOf(cell).replace("soft", "Soft")} v ${cell.up}` : "Any v A",
        cell ? play : "insure",
        `${atLeast ? "≥" : "≤"} ${plain(count, 2, true)}`,
        instead ?? "play on",
      ),
    );
  return rows.length
    ? [element("div", "", table("indices", ["Index", "Play", "Count", "Else"], rows), element("p", "note", indexNote))]
    : [];
}

/** @param {OwnPlan} own */
export function cardOf(own) {
  const [{ terms, game, plan }, unmeasured] = [own, asResults(own, { mean: 0, error: 0, square: 0 })];
  const [{ printed, note }, found] = [terms.counts[plan.count], foundAt(unmeasured, {})];
  const others = game.seats > 1 ? `, with ${counted(game.seats - 1, "other player")}` : "";
  const holdsFor = Object.entries({ Table: `${game.title}${others}.`, Rules: game.words.rules });
  return element(
    "article",
    "count-card plan-card",
    element("p", "card-title", `${plan.name}: ${plan.count}, ${found.said.way}`),
    strip(printed, "Tags"),
    ...(note ? [element("p", "note", note)] : []),
    element("ol", "", ...stepsOf(own).map((step) => element("li", "", step))),
    strip(rampInDollars(unmeasured, found.table), "The bet at each count"),
    element("div", "plays-and-chart", ...indicesOf(own), element("div", "", ...chartOf(game))),
    element(
      "dl",
      "terms",
      ...holdsFor.map(([heading, words]) =>
        element("div", "", element("dt", "", heading), " ", element("dd", "", words)),
      ),
    ),
  );
}
