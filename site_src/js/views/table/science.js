// The figures in "The science" that come from the table's own code.

import { byValue, chanceToBust, dealerOdds, evOfStanding } from "../../core/blackjack/dealer.js";
import { stateOf, TEN } from "../../core/blackjack/rules.js";
import { cardsOf } from "../../core/blackjack/shoe.js";
import { Simulation } from "../../core/blackjack/simulation.js";
import { fixed, percent, signed } from "../../core/format.js";
import { find, pageData, show, tableRow } from "../dom.js";

const HANDS_FOR_A_DEVIATION = 200_000;

/** @param {HTMLElement} section */
export function science(section) {
  /** @type {import("./sitting.js").TableGame} */
  const game = pageData("game-data");
  const [fresh, { player, peeks }] = [byValue(cardsOf(game)), game.rules];
  const rows = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1]
    .filter((up) => fresh[up])
    .map((up) => {
      const odds = dealerOdds(
        game.rules,
        [up],
        fresh.map((count, value) => count - Number(value === up)),
        { peeked: peeks },
      );
      return tableRow(
        up === 1 ? "A" : String(up),
        percent(chanceToBust(odds)),
        ...[16, 17, 18, 19, 20].map((total) =>
          signed(evOfStanding(player.pay[stateOf(player, [TEN, total - TEN])], odds), 3),
        ),
      );
    });
  find(section, ".standing tbody").replaceChildren(...rows);

  const deviation =
    new Simulation(game, game.plans[0], 1).run(HANDS_FOR_A_DEVIATION).report.edge.error *
    Math.sqrt(HANDS_FOR_A_DEVIATION);
  show(section, {
    deviation: fixed(deviation, 2),
    needed: fixed(Number((((2 * deviation) / game.chart.ev) ** 2).toPrecision(2))),
  });
  const ranges = [1e2, 1e4, 1e6, 1e8].map((hands) =>
    tableRow(fixed(hands), `${Number(((200 * deviation) / Math.sqrt(hands)).toPrecision(2))} points either way`),
  );
  find(section, ".ranges tbody").replaceChildren(...ranges);
}
