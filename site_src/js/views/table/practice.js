// Drills the hands that the reader gets wrong most.

import { weakest } from "../../core/blackjack/account.js";
import { BARE_FELT, layoutOf } from "../../core/blackjack/layout.js";
import { answer, nextQuestion, questionsFor } from "../../core/blackjack/practice.js";
import { countInWords, matchUp, named } from "../../core/blackjack/remarks.js";
import { FLAGS } from "../../core/blackjack/rules.js";
import { counted } from "../../core/format.js";
import { anySeed, Random } from "../../core/random.js";
import { button, enable, onPress, show } from "../dom.js";
import { handControls, keepingFocus } from "./controls.js";

/** @type {import("./table.js").Mode} */
export function practice(panel, game, scene, sitting) {
  const [random, next] = [new Random(anySeed()), button(panel, "next")];
  /** @type {ReturnType<typeof nextQuestion>} */
  let question = null;

  const setControls = handControls(panel, (choice) => {
    if (!question) return;
    const { advice } = question;
    answer(question, sitting.seat.account, choice);
    sitting.save();
    show(panel, { remark: `${advice === choice ? "Right" : "No"}: ${named(advice, question.round.phase)}.` });
    keepingFocus(
      () => draw(true),
      () => next,
    );
  });

  /** @param {boolean} isAnswered */
  function draw(isAnswered) {
    const cells = questionsFor(game, sitting.seat, random).map(({ cell }) => cell);
    setControls(question?.round, (choice) => !isAnswered && Boolean(question?.round.may(choice)));
    enable(next, isAnswered);
    show(panel, { weak: cells.length ? `${counted(cells.length, "hand")} to go: ${cells.join("; ")}.` : "" });
  }

  function ask() {
    const { account, plan } = sitting.seat;
    question = nextQuestion(questionsFor(game, sitting.seat, random), random, question?.cell);
    scene.lay(question ? layoutOf(question.round, 0) : BARE_FELT, { isNew: true });
    scene.post("No chips are at stake", []);
    const count = question && plan.indices ? `, at ${countInWords(plan, question.count)}` : "";
    const asked =
      { insurance: "Insurance?", "early surrender": "Surrender before the dealer peeks?" }[
        String(question?.round.phase)
      ] ?? "What is the play?";
    const { barred: all = [], round } = question ?? {};
    const ifOpen = round?.rules.player.allowed[round.hand.state][round.column] ?? 0;
    const barred = all.filter((action) => round?.phase === "playing" && ifOpen & FLAGS[action]);
    const limit = barred.length ? ` You may not ${barred.join(" or ")}.` : "";
    const none = weakest(account).length
      ? "Your weak hands are from another game or plan, and wait for you there."
      : "You have no weak hands. Any that you get wrong in play will wait for you here.";
    show(panel, {
      words: question ? `You have ${matchUp(question.round)}${count}.${limit} ${asked}` : none,
      remark: "",
    });
    draw(false);
  }

  onPress(next, ask);
  return { enter: ask, leave() {} };
}
