import { ENDINGS } from "../../core/blackjack/dealer.js";
import { BARE_FELT, inWords, layoutOf } from "../../core/blackjack/layout.js";
import { anySeed, Random } from "../../core/random.js";
import { accountFrom, Seat } from "../../core/blackjack/seat.js";
import { rankName } from "../../core/cards.js";
import { fixed, NO_FIGURE, percent, plain, signed } from "../../core/format.js";
import { button, enable, field, find, findAll, flag, onPress, show, tableRow } from "../dom.js";
import { keep, recall } from "../storage.js";
import { lightChart } from "./chart.js";

/** @import {Choice} from "../../core/blackjack/seat.js" */

const STORAGE_KEY = "betverdict.table";
/** @type {Choice[]} */
const CHOICES = ["hit", "stand", "double", "split", "insure", "decline"];

/** @param {Choice} choice */
const named = (choice) => (choice === "decline" ? "decline insurance" : choice);

/** @type {import("./table.js").Mode} */
export function play(panel, game, scene) {
  const stored = () => accountFrom(recall(STORAGE_KEY));
  let seat = new Seat(game, stored(), new Random(anySeed()));
  const [bet, deal, hint] = [field(panel, "bet"), button(panel, "deal"), button(panel, "hint")];
  /** @type {{title: string, chances: number[]}} */
  let board = { title: "The dealer’s odds stand here", chances: [] };

  function draw(isNew = false) {
    const { account, round } = seat;
    scene.lay(round.phase === "waiting" ? BARE_FELT : layoutOf(round, seat.bet), { isNew });
    if (round.isLive) {
      const { chances, peeked } = seat.odds;
      board = { title: `Dealer shows ${rankName(round.dealer.held[0])}${round.dealer.firstValue % 9 === 1 ? `, ${peeked ? "after" : "before"} the peek` : ""}`, chances };
    } else if (isNew) board = { title: round.phase === "waiting" ? "The dealer’s odds stand here" : "Settled on the deal", chances: [] };
    scene.post(board.title, board.chances);
    find(panel, "tbody").replaceChildren(...ENDINGS.map((name, ending) => tableRow(name, ending in board.chances ? percent(board.chances[ending], 2) : NO_FIGURE)));
    const row = round.phase === "playing" ? seat.strategy.rowFor(round) : null;
    lightChart(row && (row.kind !== "pair" || round.hand.isPair) ? { row, up: round.dealer.firstValue } : null);

    for (const choice of CHOICES) enable(button(panel, choice), seat.may(choice));
    find(panel, ".insurance").hidden = round.phase !== "insurance";
    enable(hint, round.isLive);
    for (const control of [deal, ...findAll(panel, "[data-chip]")]) enable(control, !round.isLive);
    bet.readOnly = round.isLive;
    const count = seat.count;
    find(panel, ".count").hidden = !field(panel, "count").checked;
    show(panel, {
      odds: board.title,
      chips: plain(seat.chips, 1),
      rounds: fixed(account.rounds),
      accuracy: account.decisions ? percent(account.matches / account.decisions, 0) : NO_FIGURE,
      cost: plain(account.cost, 2),
      running: signed(count.running),
      decks: plain(count.decks, 1),
      true: signed(count.trueCount),
    });
  }

  const matchUp = ({ hand, dealer, handCount } = seat.round) => `${inWords(hand, handCount === 1)} against ${rankName(dealer.held[0])}`;

  function situation() {
    const { round } = seat;
    const { dealer, hands } = layoutOf(round, seat.bet);
    const insured = round.insurance * seat.bet;
    const insurance = !insured ? "" : round.dealer.isTwoCard21 ? `The insurance wins ${plain(2 * insured)}. ` : `The insurance loses ${plain(insured)}. `;
    if (round.phase === "insurance") return `You have ${matchUp()}. Insurance?`;
    if (round.isLive) return `${insurance}${hands.length > 1 ? `Hand ${round.turn + 1} is` : "You have"} ${matchUp()}.`;
    const won = round.result * seat.bet;
    const result = won ? `You ${won > 0 ? "win" : "lose"} ${plain(Math.abs(won), 1)}.` : "You break even.";
    const next = seat.chips < 1 ? " You are out of chips: reset them to play on." : seat.mustShuffle ? " The cut card is out, so a shuffle comes next." : "";
    return `You: ${hands.map((hand) => hand.words).join("; ")}. Dealer: ${dealer.words}. ${insurance}${result}${next}`;
  }

  /** @param {string} remark */
  function advance(remark, isNew = false) {
    const hadFocus = document.activeElement?.closest(".controls");
    keep(STORAGE_KEY, seat.account);
    draw(isNew);
    show(panel, { words: seat.round.phase === "waiting" ? "Place a bet, and deal." : situation(), remark });
    const focused = document.activeElement;
    // A stray second press of Hint decides nothing.
    if (hadFocus && !(focused?.matches('button[aria-disabled="false"]') && !focused.closest("[hidden]"))) {
      (seat.round.isLive ? hint : deal).focus({ preventScroll: true });
    }
  }

  onPress(deal, () => {
    bet.max = String(Math.floor(seat.chips));
    flag(bet, bet.validity.valid ? "" : seat.chips < 1 ? "Reset the chips to play on." : `Bet a whole number from 1 to ${fixed(Number(bet.max))}.`);
    if (!bet.validity.valid) return;
    seat.deal(bet.valueAsNumber);
    advance("", true);
  });
  for (const choice of CHOICES) {
    onPress(button(panel, choice), () => {
      const before = matchUp();
      const { hint: best, cost } = seat.choose(choice);
      const price = cost < 0.005 ? "next to nothing" : `${plain(cost, 2)} chips, ${percent(cost / seat.bet)} of the bet,`;
      advance(best === choice ? "" : `With ${before}, the play was to ${named(best)}. To ${named(choice)} cost ${price} on average.`);
    });
  }
  onPress(hint, () => show(panel, { remark: `Basic strategy says ${named(seat.hint)}.` }));
  for (const chip of findAll(panel, "[data-chip]")) {
    onPress(chip, () => {
      bet.value = chip.dataset.chip ?? "";
      flag(bet, "");
    });
  }
  onPress(button(panel, "restore"), () => {
    seat = new Seat(game, accountFrom(null), new Random(anySeed()));
    flag(bet, "");
    advance("", true);
  });
  field(panel, "count").addEventListener("change", () => draw());
  bet.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && deal.click());
  addEventListener("storage", () => {
    seat.account = stored(); // another tab has played, or reset
    if (!panel.hidden) draw();
  });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !panel.hidden) event.preventDefault();
    const isForUs = !panel.hidden && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat) && (event.target !== bet || bet.readOnly);
    if (isForUs) findAll(panel, "[aria-keyshortcuts]").find((each) => each.ariaKeyShortcuts === event.key.toUpperCase())?.click();
  });
  return { enter: () => draw(), leave: () => lightChart(null) };
}
