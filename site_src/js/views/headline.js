// The verdict at the top of a bet's page, for the reader's table.

import { dollars, estimate, money, NO_FIGURE, percent, plain } from "../core/format.js";
import { winnings } from "../core/money.js";
import { standing } from "../core/my-table.js";
import { planReason, reason, shareDealt } from "../core/verdict-words.js";
import { setUnit } from "./card-unit.js";
import { find, findAll, show, showLabel } from "./dom.js";

/** @import {Settings, Study} from "../core/money.js" */
/** @import {Terms} from "../core/my-table.js" */

/**
 * @param {Study} study
 * @param {Terms} terms
 * @returns {(settings: Settings) => void}
 */
export function headline(study, { own, size, units }) {
  const summary = find(document, ".summary");
  find(summary, "[data-needs]").hidden = false; // before the copy is made
  const asBuilt = summary.cloneNode(true);
  const who = summary.dataset.who ?? "";

  return (settings) => {
    const isOwn = /** @type {const} */ (["cut", "stake", "main", "pace"]).every((name) => settings[name] === own[name]);
    if (units) setUnit(find(document, "#card"), settings.stake);
    for (const each of findAll(document, '#pays [data-table="usual"]')) each.hidden = !isOwn;
    for (const card of findAll(document, "#card-at-your-table")) card.hidden = !standing(study, settings).countWins;
    if (isOwn) return summary.replaceChildren(...asBuilt.cloneNode(true).childNodes);
    const { label, countWins, ours, oracle, ceiling, capture, score } = standing(study, settings);
    for (const each of findAll(summary, "[data-table]")) each.hidden = each.dataset.table !== "mine";
    for (const each of findAll(summary, "[data-if-a-count-wins]")) each.hidden = !countWins;
    const onlyAdds = study.grounds.needsNoCount && !countWins;
    showLabel(find(summary, ".verdict .label"), label);
    show(summary, {
      reason: units ? planReason(study, settings, who, units) : reason(study, settings, who),
      dealt: shareDealt(settings.cut, size),
      pace: plain(settings.pace),
      stake: money(settings.stake),
      main: settings.main ? `, beside a ${money(settings.main)} main bet on every round` : ", with no other bet",
      ceiling: estimate(ceiling),
      capture: capture ? percent(capture, 0) : NO_FIGURE,
      whose: countWins ? "Net an hour" : onlyAdds ? "It adds, an hour" : "A computer’s net an hour",
      hourly: dollars((onlyAdds ? winnings(study, "count", { ...settings, main: 0 }) : countWins || units ? ours : oracle).perHour),
      score: score ? estimate(score) : NO_FIGURE,
    });
  };
}
