import { chance, counted, dollars, estimate, money, NO_FIGURE, roughly } from "../core/format.js";
import { strategyOf, verdict, winnings } from "../core/money.js";
import { chanceBehindAfter, kellyStake } from "../core/swings.js";
import { inHours, shareDealt } from "../core/verdict-words.js";
import { keepInAddress } from "./address.js";
import { button, field, find, findAll, flagNumbers, pageData, show, showLabel } from "./dom.js";
import { headline } from "./headline.js";
import { areNumbers, tableFields } from "./table-fields.js";

/** @type {{settings?: import("../core/money.js").Settings, onChange?: () => void}} for the pay table's estimate */
export const tableInUse = {};

/** @param {HTMLElement} tool */
export function yourTable(tool) {
  /** @type {{study: import("../core/money.js").Study, terms: import("../core/my-table.js").Terms}} */
  const { study, terms } = pageData("your-table-data");
  const triggers = findAll(tool, "select", HTMLSelectElement); // none, for a count with one trigger
  const [remember, read, follow] = [keepInAddress(triggers), tableFields(tool, terms, update), headline(study, terms)];
  const mostStake = Number(field(tool, "stake").max);

  function update() {
    flagNumbers(findAll(tool, "input", HTMLInputElement));
    const [settings, label] = [read(), find(tool, '[data-show="verdict"]')];
    const cut = `${shareDealt(settings.cut, terms.size)} dealt, ${counted(settings.cut, "card")} behind the cut`;
    field(tool, "cut").ariaValueText = cut;
    show(tool, { cut });
    if (!areNumbers(settings)) {
      for (const figure of findAll(tool, "dd[data-show], dd > span")) figure.textContent = NO_FIGURE;
      show(tool, { why: "" });
      return showLabel(label, "");
    }
    tableInUse.settings = settings;
    tableInUse.onChange?.();
    follow(settings);
    const player = triggers[0]?.value === "most-money" ? "count" : study.player;
    const [strategy, result] = [strategyOf(study, player), winnings(study, player, settings)];
    const kelly = kellyStake(study, player, settings, mostStake);
    const ruling = verdict(study, settings);
    const wins = result.net.value > 0 && ruling !== "unbeatable";
    showLabel(label, ruling);
    show(tool, {
      hourly: dollars(result.perHour),
      hours: result.n0 ? inHours(result.n0, settings.pace) : NO_FIGURE,
      n0: result.n0 ? estimate(result.n0) : NO_FIGURE,
      ruin: result.riskOfRuin === 1 ? "certain" : chance(result.riskOfRuin),
      why: kelly && !wins ? "the verdict is for your stake" : !kelly && wins ? "bankroll too small" : "",
      kelly: !kelly ? "no bet" : kelly === mostStake ? `the limit, ${money(mostStake)}` : roughly(kelly),
    });
    for (const figure of findAll(tool, "[data-hours]")) {
      const isKnown = strategy.bets.length > 0 || result.gross.value === 0;
      figure.textContent = isKnown ? chance(chanceBehindAfter(study, player, settings, Number(figure.dataset.hours))) : NO_FIGURE;
    }
  }

  tool.addEventListener("input", ({ target }) => {
    update();
    if (target === triggers[0]) remember();
  });
  button(tool, "restore").addEventListener("click", () => {
    for (const menu of triggers) menu.selectedIndex = 0;
    update();
    remember();
  });
  tableInUse.settings = terms.own;
  update();
}
