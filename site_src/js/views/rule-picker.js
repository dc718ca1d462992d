// Finds the reader's game of blackjack, or the nearest that the site has.

import { find, findAll, pageData, show } from "./dom.js";
import { keepAtMyTable } from "./show-answer.js";

/** @param {HTMLElement} tool */
export function rulePicker(tool) {
  /** @type {Record<string, string>[]} */
  const games = pageData("rule-picker-data");
  const [lines, charts] = [findAll(document, ".games li"), findAll(document, "[data-game-chart]")];
  const menus = findAll(tool, "select", HTMLSelectElement);
  /** @type {(game: number, menu: HTMLSelectElement) => string} */
  const answer = (game, menu) => games[game][menu.dataset.question ?? ""];

  const list = find(document, "details:has(> .games)");
  const follow = keepAtMyTable(() => findAll(document, "[data-picked] [data-results], [open] > .games [data-results]"));
  list.addEventListener("toggle", follow);

  /** @param {number} game */
  function pick(game) {
    for (const menu of menus) menu.value = answer(game, menu);
    find(tool, "[data-picked]").replaceChildren(...lines[game].cloneNode(true).childNodes);
    follow();
    charts.forEach((chart, index) => (chart.hidden = index !== game));
  }

  tool.addEventListener("input", ({ target }) => {
    /** @param {number} game */
    const unmet = (game) => menus.filter((menu) => answer(game, menu) !== menu.value);
    // The rule that was just chosen holds, and as few others change as may.
    const cost = (/** @type {number} */ game) =>
      unmet(game).reduce((sum, menu) => sum + (menu === target ? menus.length : 1), 0);
    const nearest = [...games.keys()].reduce((best, game) => (cost(game) < cost(best) ? game : best));
    const changed = unmet(nearest).map((menu) => `“${menu.dataset.question}”`);
    show(tool, {
      nearest: changed.length ? `No game here has just those rules, so ${changed.join(" and ")} changed too.` : "",
    });
    pick(nearest);
  });
  const here = lines.findIndex((line) => line.ariaCurrent);
  pick(
    here >= 0
      ? here
      : Math.max(
          0,
          games.findIndex((game) => game.Shoe === "6 decks"),
        ),
  );
}
