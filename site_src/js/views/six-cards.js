// The worked example's shoe, dealt by hand. Every figure is read from the oracle tables on the page.

import { counted } from "../core/format.js";
import { button, enable, find, findAll, onPress, show } from "./dom.js";

/** @param {HTMLElement} tool */
export function sixCards(tool) {
  const cards = findAll(tool, "button.playing-card");
  const cardsLeft = () => cards.filter((card) => card.ariaPressed !== "true");

  function update() {
    const ranks = cardsLeft().map((card) => card.textContent);
    const countOf = (/** @type {string | null} */ rank) => ranks.filter((each) => each === rank).length;
    const statistics = {
      "high-draw": countOf("K"),
      "the-match": ranks.reduce((sum, rank) => sum + countOf(rank) - 1, 0),
    };
    for (const [bet, statistic] of Object.entries(statistics)) {
      const cells = findAll(find(document, `#${bet}-states`), "td[data-state]");
      for (const cell of cells)
        cell.ariaCurrent = cell.dataset.state === `${ranks.length} ${statistic}` ? "true" : null;
      const lit = cells.find((cell) => cell.ariaCurrent);
      const isGood = Boolean(lit?.classList.contains("positive"));
      show(tool, { [bet]: lit ? `${lit.firstChild?.textContent}: ${isGood ? "bet" : "pass"}` : "not offered" });
      find(tool, `[data-show="${bet}"]`).classList.toggle("good", isGood);
    }
    show(tool, {
      state: `${counted(ranks.length, "card")} left, with ${counted(statistics["high-draw"], "king")} and a pair statistic of ${statistics["the-match"]}.`,
    });
    enable(button(tool, "deal"), ranks.length > 0);
  }

  /**
   * @param {HTMLElement[]} some
   * @param {boolean} areGone
   */
  function move(some, areGone) {
    for (const card of some) card.ariaPressed = String(areGone);
    update();
  }

  for (const card of cards) onPress(card, () => move([card], card.ariaPressed !== "true"));
  onPress(button(tool, "deal"), () => move([cardsLeft()[Math.floor(Math.random() * cardsLeft().length)]], true));
  onPress(button(tool, "restore"), () => move(cards, false));
  update();
}
