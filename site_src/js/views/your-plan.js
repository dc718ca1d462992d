// Under Your table for blackjack itself: the bet at each count, which the reader may change.

import { countsIn } from "../core/answer-words.js";
import { fixed, NO_FIGURE, percent, signed } from "../core/format.js";
import { MOST_UNITS, placed } from "../core/my-table.js";
import { firstRowPlayed } from "../core/plans.js";
import { element, field, find, findAll, tableRow } from "./dom.js";
import { mine } from "./my-table.js";
import { followTheAnswer } from "./table-in-use.js";

/**
 * @param {HTMLElement} tool
 * @param {import("../core/results.js").Results} results
 */
export function yourPlan(tool, results) {
  const [spread, leave, body] = [field(tool, "spread"), field(tool, "leave"), find(tool, ".ramp tbody")];
  const betFields = () => findAll(body, "input", HTMLInputElement);
  let isTypingABet = false;
  let place = 0;

  function judgeLeave() {
    const { floors } = results.plans[place];
    leave.setCustomValidity(
      leave.value && !floors.includes(Number(leave.value))
        ? `Give one of ${floors.map((each) => signed(each)).join(", ")}.`
        : "",
    );
  }

  followTheAnswer(({ table }) => {
    const { floors, bets, spots, sitOutBelow, leaveBelow, cuts } = results.plans[(place = table.plan ?? 0)];
    [spread.placeholder, leave.placeholder] = [
      String(Math.max(...bets.map((bet, row) => bet * spots[row]))),
      sitOutBelow === null ? "never" : String(sitOutBelow),
    ];
    spread.min = String(Math.max(...spots));
    judgeLeave();
    const { rounds, wins } = cuts[table.cut];
    const lines = table.bets.map((bet, row) => {
      const limits = { type: "number", min: "0", max: String(MOST_UNITS), step: "any", required: true };
      const input = Object.assign(element("input"), limits, {
        value: String(bet),
        ariaLabel: `Units at ${countsIn(floors, row)}`,
      });
      const line = tableRow(
        countsIn(floors, row),
        percent(rounds[row] / 100),
        rounds[row] ? percent(wins[row] / rounds[row] / spots[row], 1, true) : NO_FIGURE,
        element("span", "", spots[row] > 1 ? `${spots[row]} × ` : "", input),
      );
      return Object.assign(line, { hidden: row < firstRowPlayed(floors, leaveBelow) });
    });
    if (!isTypingABet) body.replaceChildren(...lines);
    isTypingABet = false;
    find(tool, "#ramp-fault").textContent = "";
  });

  // Before the field is read, so that a count which the plan lacks is not saved.
  leave.addEventListener("input", judgeLeave, { capture: true });
  body.addEventListener("input", () => {
    if (betFields().some((input) => !input.validity.valid)) {
      find(tool, "#ramp-fault").textContent =
        `Give each bet as 0 to ${fixed(MOST_UNITS)} units. Until then, the figures are for your last bets.`;
      return;
    }
    isTypingABet = true;
    mine.save(
      placed(
        {
          plan: String(place + 1),
          ramp: betFields()
            .map((input) => input.value)
            .join(" "),
        },
        results,
      ),
    );
  });
}
