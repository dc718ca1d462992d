// The top of a bet's page, at the reader's table: the headline, the count card, the grid and the tiles.

import { chance, counted, money, NO_FIGURE, percent, roughly } from "../core/format.js";
import { winnings } from "../core/money.js";
import { roundAt } from "../core/streams.js";
import { kellyStake } from "../core/kelly.js";
import { find, findAll, flagNumbers, show } from "./dom.js";
import { mine } from "./my-table.js";
import { saveButton } from "./save-table.js";
import { keepAtMyTable, showAnswer } from "./show-answer.js";
import { tableFields } from "./table-fields.js";
import { followTheAnswer, refresh, thisVerdict } from "./table-in-use.js";
import { showTrip } from "./your-trip.js";

/** @import {InUse} from "./table-in-use.js" */

/** @param {InUse} inUse */
function showHeadline(inUse) {
  const [top, { source, edit, answer }] = [find(document, ".top"), inUse];
  for (const cards of findAll(top, "#edited-card > div")) cards.replaceChildren(...(edit ? source.cards(answer) : []));
  showAnswer(top, inUse, Boolean(edit));
  show(document, { shoe: source.shoe });
  show(top, {
    edge: percent(source.edge, 2),
    origin: source.countTables ? "an estimate, for your pay table" : "for your pay table",
  });
}

/**
 * @param {HTMLElement} tool
 * @param {InUse} inUse
 */
function showTiles(tool, inUse) {
  const {
    results,
    built,
    table,
    said,
    answer: { strategy, ruin },
  } = inUse;
  const cut = `${said.dealt} dealt, ${counted(table.cut, "card")} behind the cut`;
  // Where the cut is kept in cards, a smaller shoe has fewer places for it.
  const max = String(Math.min(built.results.lastCut, "cut" in results.places ? results.lastCut : Infinity));
  for (const slider of findAll(tool, '[type="range"]')) Object.assign(slider, { ariaValueText: cut, max });
  showAnswer(tool, inUse, Boolean(inUse.edit));
  show(tool, { cut });
  const isRead = flagNumbers(findAll(tool, ".fields input", HTMLInputElement));
  for (const figures of findAll(tool, ".headline")) figures.hidden = !isRead;
  if (!strategy) return;
  const [{ mainGame }, mostStake] = [results, results.mostStake ?? 1e9];
  const kelly =
    table.bankroll === null ? 0 : kellyStake(strategy, mainGame, { ...table, bankroll: table.bankroll }, mostStake);
  show(tool, {
    ruin: ruin === undefined ? NO_FIGURE : chance(ruin),
    kelly: !kelly ? "none" : kelly === mostStake ? `the limit, ${money(mostStake)}` : roughly(kelly),
    why: kelly ? "" : "your bankroll is too small",
    swing: roughly(
      table.stake * Math.sqrt(winnings(roundAt(strategy, table.cut), mainGame, table).variance * table.pace),
    ),
  });
  showTrip(
    tool,
    inUse,
    `${inUse.source.name}, ${inUse.source.shoe}, ${said.dealt} dealt${inUse.edit ? `, ${inUse.edit.words}` : ""}`,
  );
}

/** @param {HTMLElement} tool */
export async function yourTable(tool) {
  const built = await thisVerdict().catch(() => null);
  if (!built)
    return tool.replaceChildren(find(tool, "h2"), Object.assign(find(tool, "[data-failure]"), { hidden: false }));
  const { results } = built;
  tableFields(tool, results);
  if (results.plans.length) (await import("./your-plan.js")).yourPlan(tool, results);
  saveButton(tool);
  followTheAnswer(showHeadline);
  followTheAnswer((inUse) => showTiles(tool, inUse));
  mine.readAddressOf(results);
  mine.follow(refresh);
  for (const grid of findAll(document, "#tables")) {
    keepAtMyTable(
      () => findAll(grid, "[data-results]"),
      (found) => show(grid, { which: found && mine.isSet ? "your table" : "the usual table" }),
    );
  }
  await refresh();
}
