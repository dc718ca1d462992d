// Your table, for blackjack itself.

import { chance, dollars, estimate, NO_FIGURE, percent, roughly, signed } from "../core/format.js";
import { bestBets, firstRowPlayed, outcome, riskOfRuin } from "../core/plans.js";
import { chanceBelowZero } from "../core/swings.js";
import { inHours } from "../core/verdict-words.js";
import { fillFrom, keepInAddress } from "./address.js";
import { button, element, field, find, findAll, flagNumbers, menu, pageData, show, showLabel, tableRow } from "./dom.js";
import { headline } from "./headline.js";
import { areNumbers, tableFields } from "./table-fields.js";

/** @import {Plan, Rows} from "../core/plans.js" */

const MOST_UNITS = 1000;

/**
 * @param {number[]} floors
 * @param {number} row
 */
function countsIn(floors, row) {
  const [low, high] = [floors[row - 1], floors[row] - 1];
  if (row === 0) return `≤ ${signed(high)}`;
  if (row === floors.length) return `≥ ${signed(low)}`;
  return low === high ? signed(low) : `${signed(low)} to ${signed(high)}`;
}

/** @param {HTMLElement} tool */
export function yourPlan(tool) {
  /** @type {{plans: Plan[], rules: import("../core/money.js").LabelRules}} */
  const { plans, rules } = pageData("your-plan-data");
  const [inputs, menus] = [findAll(tool, "input", HTMLInputElement), [menu(tool, "plan"), menu(tool, "cut")]];
  const [spread, leave, hours, unitField] = ["spread", "leave", "hours", "unit"].map((name) => field(tool, name));
  /** @type {{study: import("../core/money.js").Study, terms: import("../core/my-table.js").Terms}} */
  const { study, terms } = pageData("first-plan-data");
  const [read, follow] = [tableFields(tool, terms, update), headline(study, terms)];
  const body = find(tool, ".ramp tbody", HTMLTableSectionElement);
  const ownRamp = Object.assign(element("input"), { name: "ramp" }); // it stands for the table's bets in the address
  const choices = [spread, leave, hours, ownRamp, menus[0]];
  const remember = keepInAddress(choices);
  const plan = () => plans[menus[0].selectedIndex];
  const betFields = () => findAll(body, "input", HTMLInputElement);

  /** @param {Rows} rows */
  function chosenBets(rows) {
    const { floors, bets, spread: fittedFor, sitOutBelow } = plan();
    const own = ownRamp.value.split(" ").map(Number);
    if (own.length === bets.length && own.every((bet) => bet >= 0 && bet <= MOST_UNITS)) return own;
    const firstRow = firstRowPlayed(floors, leave.value ? Number(leave.value) : sitOutBelow);
    const top = Number(spread.value) || (leave.value ? fittedFor : null); // until then, the bets are the card's
    if (top) return bestBets(rows.fitting, top, firstRow);
    return bets.map((bet, row) => (row < firstRow ? 0 : row < firstRowPlayed(floors, sitOutBelow) ? 1 : bet));
  }

  /** @param {Rows} rows */
  function layOut(rows) {
    const { floors, bets, sitOutBelow } = plan();
    [spread.placeholder, leave.placeholder] = [String(Math.max(...bets)), sitOutBelow === null ? "never" : String(sitOutBelow)];
    const lines = chosenBets(rows).map((bet, row) => {
      const limits = { type: "number", min: "0", max: String(MOST_UNITS), step: "any", required: true };
      const input = Object.assign(element("input"), limits, { value: String(bet), ariaLabel: `Units at ${countsIn(floors, row)}` });
      const edge = rows.rounds[row] ? percent(rows.wins[row] / rows.rounds[row], 1, true) : NO_FIGURE;
      return tableRow(countsIn(floors, row), percent(rows.rounds[row] / 100), edge, input);
    });
    body.replaceChildren(...lines);
  }

  /** @param {boolean} isTypingABet */
  function update(isTypingABet = false) {
    const rows = plan().cuts[menus[1].value];
    const { floors } = plan();
    leave.setCustomValidity(leave.value && !floors.includes(Number(leave.value)) ? `Give one of ${floors.map((each) => signed(each)).join(", ")}.` : "");
    const [isRead, settings] = [flagNumbers(inputs), read()];
    // The card's side bets keep their stakes, so the headline cannot move its unit.
    if (areNumbers(settings)) follow(terms.follows.includes("main") ? settings : { ...settings, stake: terms.own.stake });
    if (isRead && !isTypingABet) layOut(rows);
    const areBets = betFields().every((input) => input.validity.valid);
    find(tool, "#ramp-fault").textContent = areBets ? "" : `Give each bet as 0 to ${MOST_UNITS.toLocaleString("en-US")} units.`;
    const label = find(tool, '[data-show="verdict"]');
    if (!(isRead && areBets)) {
      for (const figure of findAll(tool, "[data-show]")) figure.textContent = NO_FIGURE;
      return showLabel(label, "");
    }
    const { stake: unit, pace, bankroll } = settings;
    const result = outcome(rows, chosenBets(rows), rules, settings.cut < study.grounds.leastCutCovered);
    const [{ net, variance }, ruin] = [result, riskOfRuin(result, bankroll / unit)];
    showLabel(label, result.label);
    show(tool, {
      hourly: dollars({ value: net.value * unit * pace, error: net.error * unit * pace }),
      swing: roughly(unit * Math.sqrt(variance * pace)),
      score: result.score ? estimate(result.score) : NO_FIGURE,
      hours: result.n0 ? inHours(result.n0, pace) : NO_FIGURE,
      n0: result.n0 ? estimate(result.n0) : NO_FIGURE,
      ruin: ruin === 1 ? "certain" : chance(ruin),
      ahead: variance ? chance(1 - chanceBelowZero([], { mean: net.value, variance }, pace * Number(hours.value))) : NO_FIGURE,
    });
  }

  tool.addEventListener("input", ({ target }) => {
    const isABet = betFields().some((input) => input === target);
    if (target === menus[0]) {
      spread.value = leave.value = "";
      if (plans.some((each) => each.unit === unitField.valueAsNumber)) unitField.value = String(plan().unit);
    }
    if (target === menus[0] || target === spread || target === leave) ownRamp.value = "";
    if (isABet) ownRamp.value = betFields().map((input) => input.value).join(" ");
    update(isABet);
    remember();
  });
  button(tool, "restore").addEventListener("click", () => {
    fillFrom(choices, "");
    update();
    remember();
  });
  update();
}
