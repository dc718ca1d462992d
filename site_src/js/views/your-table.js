import { chance, counted, dollars, estimate, money, NO_FIGURE, roughly } from "../core/format.js";
import { strategyOf, verdict, winnings } from "../core/money.js";
import { chanceBehindAfter, kellyStake } from "../core/swings.js";
import { keepInAddress } from "./address.js";
import { button, field, find, findAll, flagNumbers, pageData, show } from "./dom.js";

/** @param {HTMLElement} tool */
export function yourTable(tool) {
  /** @type {import("../core/money.js").Study} */
  const study = pageData("your-table-data");
  const inputs = findAll(tool, "input", HTMLInputElement);
  const triggers = findAll(tool, "select", HTMLSelectElement); // none, for a count with one trigger
  const remember = keepInAddress([...inputs.filter((input) => !input.readOnly), ...triggers]);
  const mostStake = Number(field(tool, "stake").max);

  function update() {
    const areNumbers = flagNumbers(inputs);
    const [cut, stake, main, pace, bankroll] = ["cut", "stake", "main", "pace", "bankroll"].map((name) =>
      Number(inputs.find((input) => input.name === name)?.value ?? 0),
    );
    const behind = `${counted(cut, "card")} behind the cut`;
    field(tool, "cut").ariaValueText = behind;
    show(tool, { cut: behind });
    const label = find(tool, '[data-show="verdict"]');
    if (!areNumbers) {
      for (const figure of findAll(tool, "dd[data-show], dd > [data-show]")) figure.textContent = NO_FIGURE;
      label.className = "";
      return;
    }
    const settings = { cut, stake, main, pace, bankroll };
    const player = triggers[0]?.value === "most-money" ? "count" : study.player;
    const [strategy, result] = [strategyOf(study, player), winnings(study, player, settings)];
    const kelly = kellyStake(study, player, settings, mostStake);
    const ruling = verdict(study, settings);
    label.className = `label ${ruling}`;
    show(tool, {
      verdict: ruling,
      hourly: dollars(result.perHour),
      n0: result.n0 ? estimate(result.n0) : NO_FIGURE,
      ruin: result.riskOfRuin === 1 ? "certain" : chance(result.riskOfRuin),
      kelly: !kelly ? "no bet" : kelly === mostStake ? `the limit, ${money(mostStake)}` : roughly(kelly),
    });
    for (const figure of findAll(tool, "[data-hours]")) {
      const isKnown = strategy.bets.length > 0 || result.gross.value === 0;
      figure.textContent = isKnown ? chance(chanceBehindAfter(study, player, settings, Number(figure.dataset.hours))) : NO_FIGURE;
    }
  }

  const change = () => {
    update();
    remember();
  };
  tool.addEventListener("input", change);
  button(tool, "restore").addEventListener("click", () => {
    for (const input of inputs) input.value = input.defaultValue;
    for (const menu of triggers) menu.selectedIndex = 0;
    change();
  });
  update();
}
