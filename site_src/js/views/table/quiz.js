// Asks for the running count now and then, between rounds.

import { plain } from "../../core/format.js";
import { button, field, find, flag, onPress } from "../dom.js";

const [FEWEST_ROUNDS, MOST_ROUNDS] = [4, 8];
const roundsToWait = () => FEWEST_ROUNDS + Math.floor(Math.random() * (MOST_ROUNDS - FEWEST_ROUNDS + 1));

/**
 * @param {HTMLElement} panel
 * @param {import("./sitting.js").Sitting} sitting
 * @param {(remark: string) => void} answered
 */
export function countQuiz(panel, sitting, answered) {
  const [box, input] = [find(panel, ".quiz"), field(panel, "running")];
  let wait = roundsToWait();

  function check() {
    const text = input.value.trim().replace(/[−–]/, "-");
    flag(input, text && Number.isFinite(Number(text)) ? "" : "Give a number, such as −3 or +2.");
    if (input.ariaInvalid === "true") return;
    const { seat } = sitting;
    box.hidden = true;
    answered(
      `${seat.checkCount(Number(text)) ? "Right" : "No"}: the running count is ${plain(seat.counter.running, 2, true)}.`,
    );
    button(panel, "deal").focus({ preventScroll: true });
  }
  onPress(button(panel, "answer"), check);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would go on to press Deal
    check();
  });

  return {
    /** Dealing on leaves it unanswered, and unmarked. */
    close() {
      if (box.contains(document.activeElement)) button(panel, "deal").focus({ preventScroll: true });
      box.hidden = true;
    },
    afterARound() {
      if (!sitting.seat.plan.bets.length || sitting.settings.showsCount || --wait > 0) return;
      [wait, box.hidden, input.value] = [roundsToWait(), false, ""];
      flag(input, "");
      input.focus({ preventScroll: true });
      find(panel, ".words").scrollIntoView({ block: "nearest" });
    },
  };
}
