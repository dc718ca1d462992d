// My table, on the list of bets: every row's figures and its rank follow it.

import { fixed } from "../core/format.js";
import { forEveryGame } from "../core/my-table.js";
import { element, find, findAll, flagNumbers, show, withErrorsApart } from "./dom.js";
import { mine } from "./my-table.js";
import { keepAtMyTable } from "./show-answer.js";
import { byRank } from "./sources.js";
import { myTableButtons } from "./table-fields.js";

/** @import {Found} from "./sources.js" */

const NOT_LOADED =
  "The figures could not be loaded, so each bet is at its usual table. Check your connection, and reload the page.";

/**
 * What the list sorts and filters by.
 * @param {HTMLElement} row
 * @param {Found} found
 * @param {number} rank
 */
function setValues(row, { answer, table, results }, rank) {
  const values = {
    rank,
    verdict: results.rules.labels.indexOf(answer.label),
    hourly: answer.whose === "computer" ? "" : answer.perHour.value,
    bankroll: answer.bankroll?.value,
    dealt: 1 - table.cut / results.size,
    ceiling: answer.ceiling.value,
    score: answer.score?.value,
  };
  for (const [column, value] of Object.entries(values))
    find(row, `[data-column="${column}"]`).dataset.value = String(value ?? "");
  find(row, '[data-column="rank"]').textContent = fixed(rank);
  row.dataset.verdict = answer.label;
}

/** @param {HTMLElement} tool */
export function standings(tool) {
  const [rows, best, inputs] = [
    findAll(document, ".ranked tbody tr"),
    find(document, ".best ol"),
    findAll(tool, "input", HTMLInputElement),
  ];

  /** @param {Found[] | null} all */
  function rank(all) {
    show(tool, { status: all ? "" : NOT_LOADED });
    for (const each of findAll(document, "[data-if-mine]")) each.hidden = !(all && mine.isSet);
    if (!all) return;
    const ranked = rows.map((row, index) => ({ row, found: all[index] })).sort((a, b) => byRank(a.found, b.found));
    ranked.forEach(({ row, found }, place) => setValues(row, found, place + 1));
    const winners = ranked.filter(({ found }) => found.answer.wins);
    const firsts = winners.filter(
      ({ row }) =>
        !row.dataset.family || winners.find((each) => each.row.dataset.family === row.dataset.family)?.row === row,
    );
    const items = firsts.slice(0, Number(best.dataset.most)).map(({ row, found: { said } }) => {
      return element(
        "li",
        "",
        find(row, "th > a").cloneNode(true),
        " ",
        element("span", "", ...withErrorsApart(`${said.inShort} at ${said.bets}`)),
      );
    });
    best.replaceChildren(...items);
    find(document, "#bet-list").dispatchEvent(new Event("refigured"));
  }

  for (const input of inputs)
    input.addEventListener("input", () => mine.save({ [input.name]: input.validity.valid ? input.value : "" }));
  mine.follow((isTyped) => {
    for (const input of isTyped ? [] : inputs) input.value = mine.settings[input.name] ?? "";
    flagNumbers(inputs);
  });
  myTableButtons(tool);
  const places = Object.fromEntries(inputs.map(({ name }) => [name, name]));
  mine.readAddress(places, (typed) => ({
    ...forEveryGame(typed),
    ...Object.fromEntries(Object.entries(typed).filter(([name]) => name in places)),
  }));
  keepAtMyTable(() => rows, rank);
  const list = find(document, ".ranked");
  list.addEventListener(
    "toggle",
    keepAtMyTable(() => findAll(list, "details[open] [data-results]")),
    { capture: true },
  );
}
