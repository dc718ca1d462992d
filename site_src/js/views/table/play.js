import { weakest, withNewChips, withNewRecord } from "../../core/blackjack/account.js";
import { BARE_FELT, layoutOf } from "../../core/blackjack/layout.js";
import {
  dealerShows,
  hint,
  matchUp,
  onABet,
  onAPlay,
  onLeaving,
  plannedBet,
  situation,
} from "../../core/blackjack/remarks.js";
import { peeksUnder } from "../../core/blackjack/round.js";
import { sizeOf } from "../../core/cards.js";
import { fixed, NO_FIGURE, percent, plain } from "../../core/format.js";
import { changeAddress } from "../address.js";
import { button, enable, field, find, findAll, flag, menu, onPress, show, tableRow } from "../dom.js";
import { lightChart } from "./chart.js";
import { DOUBLE_TAP_MS, handControls, keepingFocus } from "./controls.js";
import { countQuiz } from "./quiz.js";

const WEAK_CELLS_NAMED = 3;

/** @type {(right: number, asked: number) => string} */
const score = (right, asked) => (asked ? `${fixed(right)} of ${fixed(asked)}` : NO_FIGURE);

/** @type {import("./table.js").Mode} */
export function play(panel, game, scene, sitting) {
  const [bet, deal, hintButton, plans, showsCount] = [
    field(panel, "bet"),
    button(panel, "deal"),
    button(panel, "hint"),
    menu(panel, "plan"),
    field(panel, "count"),
  ];
  const [spots, leave] = [menu(panel, "spots"), button(panel, "leave")];
  const sideBets = () => findAll(panel, `[data-plan="${plans.value}"] input`, HTMLInputElement);
  const [setControls, quiz] = [handControls(panel, choose), countQuiz(panel, sitting, advance)];
  /** @type {{title: string, chances: number[]}} */
  let board = { title: "The dealer’s odds stand here", chances: [] };
  let lastToEndAHand = { choice: "", time: 0 };

  /** @param {boolean} isNew */
  function drawTheFelt(isNew) {
    const { seat } = sitting;
    const { round } = seat;
    scene.lay(round.phase === "waiting" ? BARE_FELT : layoutOf(round, seat.stakes.bet), { isNew });
    scene.fillTray(round.shoe.dealt, round.shoe.cards.length);
    if (round.isLive) {
      const { chances, peeked } = seat.odds;
      const mayPeek = peeksUnder(round.rules, round.dealer.held[0]);
      board = {
        title: `Dealer shows ${dealerShows(round)}${mayPeek ? `, ${peeked ? "after" : "before"} the peek` : ""}`,
        chances,
      };
    } else if (isNew)
      board = {
        title:
          seat.choices.length || round.phase === "waiting" ? "The dealer’s odds stand here" : "Settled on the deal",
        chances: [],
      };
    scene.post(board.title, board.chances);
    find(panel, ".odds tbody").replaceChildren(
      ...game.rules.endings.map((name, ending) =>
        tableRow(name, ending in board.chances ? percent(board.chances[ending], 2) : NO_FIGURE),
      ),
    );
    lightChart(
      round.isLive && round.phase !== "insurance"
        ? { row: seat.counter.strategy.rowFor(seat.turn), column: game.chart.printed.indexOf(round.column) }
        : null,
    );
  }

  function draw(isNew = false) {
    const { seat } = sitting;
    const { account, counter, plan, round } = seat;
    drawTheFelt(isNew);
    plans.value = String(game.plans.indexOf(plan));
    for (const each of findAll(document, "[data-plan]")) each.hidden = each.dataset.plan !== plans.value;
    setControls(round, (choice) => seat.may(choice));
    enable(hintButton, round.isLive || plan.bets.length > 0);
    for (const control of [deal, button(panel, "restore"), ...findAll(panel, "[data-chip]")])
      enable(control, !round.isLive);
    for (const control of [plans, spots, ...sideBets()]) control.disabled = round.isLive;
    find(panel, ".spots").hidden = !plan.spots.some((each) => each > 1);
    for (const option of spots.options) option.hidden = option.disabled = Number(option.value) > seat.mostSpots;
    find(panel, ".sits-out").hidden = !plan.bets.includes(0);
    find(panel, ".count .headline > :last-child").hidden = !plan.aceWeight || round.isLive;
    leave.hidden = plan.leaveBelow === null;
    enable(leave, round.phase === "settled" && !round.shoe.isSpent);
    Object.assign(bet, {
      readOnly: round.isLive,
      min: plan.bets.includes(0) ? "0" : "1",
      step: plan.bets.some((units) => (units * plan.unit) % 1) ? "any" : "1",
    });
    for (const each of findAll(panel, "[data-counting]")) each.hidden = !plan.bets.length;
    find(panel, ".count").hidden = !showsCount.checked;
    if (round.isLive) {
      bet.value = String(seat.stakes.bet);
      spots.value = String(round.spots);
      sideBets().forEach((box, index) => (box.checked = seat.stakes.sideBets[index]));
    }
    const [weak, elsewhere] = [weakest(account), sitting.stakedElsewhere];
    find(panel, ".weak").hidden = !weak.length;
    show(panel, {
      words:
        situation(seat) +
        (elsewhere > 0.005 && !round.isLive
          ? ` You also have ${plain(elsewhere)} staked in an unfinished round of another game or plan.`
          : ""),
      odds: board.title,
      chips: plain(account.chips),
      rounds: fixed(account.rounds),
      accuracy: account.decisions ? percent(account.matches / account.decisions, 0) : NO_FIGURE,
      cost: plain(account.cost),
      bets: score(account.rightBets, account.bets),
      counts: score(account.rightCounts, account.counts),
      weak: weak.slice(0, WEAK_CELLS_NAMED).join("; "),
      name: plan.count.replace(/^an? | count$/gi, ""),
      running: plain(counter.running, 2, true),
      aces: fixed(round.shoe.acesUnseen),
      decks: plain(counter.unseen / 52, 1),
      true: plan.depthStep ? plain(counter.count(), 2, true) : NO_FIGURE,
    });
  }

  /** @param {string} remark which a phone may have to scroll to */
  function remarkOn(remark) {
    show(panel, { remark });
    if (remark) find(panel, ".words").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} remark */
  function advance(remark, isNew = false) {
    sitting.save();
    // A stray second press of Hint decides nothing.
    keepingFocus(
      () => draw(isNew),
      () => (sitting.seat.round.isLive ? hintButton : deal),
    );
    remarkOn(remark);
  }

  /** @param {import("../../core/blackjack/round.js").Choice} choice */
  function choose(choice) {
    const { seat } = sitting;
    // The second half of a double tap would play the next hand of a split, unseen.
    if (choice === lastToEndAHand.choice && performance.now() - lastToEndAHand.time < DOUBLE_TAP_MS) return;
    const [before, turn] = [{ hand: matchUp(seat.round), phase: seat.round.phase, choice }, seat.round.turn];
    advance(onAPlay(seat, before, seat.choose(choice)));
    lastToEndAHand = { choice: seat.round.isLive && seat.round.turn !== turn ? choice : "", time: performance.now() };
    if (!seat.round.isLive) quiz.afterARound();
  }

  onPress(deal, () => {
    const { seat } = sitting;
    const made = sideBets().map(({ checked }) => checked && bet.valueAsNumber > 0);
    const hands = bet.valueAsNumber > 0 && !find(panel, ".spots").hidden ? Number(spots.value) : 1;
    const most = Math.floor((seat.account.chips - sizeOf(seat.sideStakes(made))) / hands);
    bet.max = String(most);
    const fault =
      most >= 1
        ? `Bet a ${bet.step === "1" ? "whole " : ""}number from ${bet.min} to ${fixed(most)}.`
        : made.includes(true) || hands > 1
          ? `Too few chips are left for those ${hands > 1 ? "spots" : "side bets"}.`
          : "Reset the chips to play on.";
    flag(bet, bet.validity.valid ? "" : fault);
    if (!bet.validity.valid) return bet.focus();
    quiz.close();
    sitting.set({ bet: bet.value });
    const planned = seat.deal({ bet: bet.valueAsNumber, spots: hands, sideBets: made });
    advance(planned ? onABet(seat.plan, planned) : "", true);
    if (!seat.round.isLive) quiz.afterARound();
  });
  onPress(leave, () => {
    quiz.close();
    advance(onLeaving(sitting.seat.plan, sitting.seat.leave()), true);
  });
  onPress(hintButton, () => {
    const { seat } = sitting;
    quiz.close();
    remarkOn(seat.round.isLive ? hint(seat) : plannedBet(seat.plan, seat.plannedStakes[0]));
  });
  for (const chip of findAll(panel, "[data-chip]")) {
    onPress(chip, () => {
      sitting.set({ bet: (bet.value = chip.dataset.chip ?? "") });
      flag(bet, "");
    });
  }
  onPress(button(panel, "restore"), () => {
    const { chips } = sitting.seat.account;
    if (chips >= 1 && !confirm(`Give up your ${plain(chips)} chips, and start again?`)) return;
    sitting.seat.account = withNewChips(sitting.seat.account);
    flag(bet, "");
    advance("");
  });
  onPress(button(panel, "forget"), () => {
    if (!confirm("Clear your scores and your weak hands? Your chips stay.")) return;
    sitting.seat.account = withNewRecord(sitting.seat.account);
    advance("");
  });
  plans.addEventListener("change", () => {
    quiz.close();
    sitting.sitDown(game.plans[Number(plans.value)]);
    changeAddress({ plan: Number(plans.value) ? plans.value : null });
    advance("", true);
  });
  showsCount.addEventListener("change", () => {
    quiz.close();
    sitting.set({ showsCount: showsCount.checked });
    draw();
  });
  bet.addEventListener("input", () => sitting.set({ bet: bet.value }));
  bet.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && deal.click());
  sitting.follow(() => {
    quiz.close();
    show(panel, { remark: "" });
    if (!panel.hidden) draw();
  });

  bet.value = String(Number(sitting.settings.bet) || bet.value);
  showsCount.checked = Boolean(sitting.settings.showsCount);
  return { enter: () => draw(true), leave: () => lightChart(null) };
}
