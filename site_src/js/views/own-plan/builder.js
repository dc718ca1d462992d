// The page on which a reader builds their own game and plan.

import { chance, counted, estimate, fixed, money, NO_FIGURE, percent } from "../../core/format.js";
import { times } from "../../core/money.js";
import { betFile } from "../../core/own-plan/bet-file.js";
import { asResults, gameOf, ownPlan } from "../../core/own-plan/plan.js";
import { Fault } from "../../core/own-plan/typed.js";
import { fillFrom, keepInAddress } from "../address.js";
import { button, enable, field, find, findAll, flag, flagNumbers, menu, onPress, pageData, show } from "../dom.js";
import { download, fileNameFor } from "../download.js";
import { mine } from "../my-table.js";
import { showAnswer } from "../show-answer.js";
import { foundAt } from "../sources.js";
import { keep, recall } from "../storage.js";
import { showTrip } from "../your-trip.js";
import { cardOf, chartOf } from "./card.js";
import { fieldsIn, gamesFor, typedIn } from "./form.js";
import { Measuring } from "./measuring.js";

/** @import {OwnPlan, Terms} from "../../core/own-plan/plan.js" */

const DRAFT = "betverdict.own-plan";
const PAUSE_MS = 300; // in typing, before a plan is judged
const [UNLOADED, UNPLAYABLE] = [
  "This game could not be loaded. Check your connection, and reload the page. What you typed is kept.",
  "Mend what is marked, and the plan will be simulated. What you typed is kept.",
];

/** @param {HTMLElement} tool */
export async function planBuilder(tool) {
  /** @type {Terms} */
  const terms = pageData("own-plan-data");
  const [fields, personal] = [fieldsIn(document), ["bankroll", "hours"].map((name) => field(tool, name))];
  const [keepAddress, measuring] = [keepInAddress(fields), new Measuring(showFigures)];
  // A plan that came in a link lives in the address alone, and leaves the reader's own as it was.
  const draft = String(recall(DRAFT)?.query ?? "");
  const isMine = !draft || ["", draft].includes(location.search);
  /** @type {OwnPlan | null} */
  let own = null;
  let [address, trouble, measuredFor, turns, timer] = ["", "", "", 0, 0];

  function showFigures() {
    const { measured, isRunning, fault } = measuring;
    const results = own && measured && asResults(own, measured);
    const found = results && foundAt(results, mine.typedFor(results));
    const done = `${fixed(measured?.rounds ?? 0)} rounds`;
    show(tool, {
      status: trouble || fault || (isRunning ? "Simulating." : `Stopped after ${done}.`),
      progress: isRunning ? `${done} so far.` : "",
    });
    find(button(tool, "stop"), "span").textContent = isRunning ? "Stop" : "Go on";
    find(tool, ".figures").hidden = !found;
    enable(button(tool, "stop"), Boolean(own) && !fault);
    enable(button(tool, "save"), Boolean(found));
    for (const name of ["download", "share", "train"]) enable(button(tool, name), Boolean(own));
    if (!(own && found)) return;
    const { ruin, bankroll } = found.answer;
    showAnswer(find(tool, ".figures"), found);
    const risk =
      ruin === undefined || !bankroll
        ? null
        : { value: ruin, error: (ruin * Math.abs(Math.log(ruin) || 0) * bankroll.error) / bankroll.value || 0 };
    show(tool, {
      win: estimate(times({ value: measured.mean, error: measured.error }, 100)),
      "mean-bet": money(measured.meanBet * own.plan.unit),
      ruin: !risk ? NO_FIGURE : /^\d/.test(chance(risk.value)) ? `${estimate(times(risk, 100))}%` : chance(risk.value),
    });
    showTrip(tool, found, `${own.plan.name}, ${own.game.title}`);
    const { unit, bets, spots } = own.plan;
    const [isShort, [input]] = [
      (found.table.bankroll ?? Infinity) < unit * Math.min(...bets.map((bet, row) => bet * spots[row] || Infinity)),
      personal,
    ];
    if (input.validity.valid)
      flag(input, isShort ? `That is less than your smallest bet, which is ${money(unit)}.` : "");
  }

  /** @type {<Part>(name: string, make: () => Part) => Part} */
  function blaming(name, make) {
    try {
      return make();
    } catch (error) {
      if (error instanceof Fault) flag(find(tool, `[name="${name}"]`), error.message);
      throw error;
    }
  }

  async function update() {
    const [turn, typed] = [++turns, typedIn(document)];
    const { isDivided, starts } = terms.counts[typed.count];
    address = keepAddress();
    menu(tool, "depth").disabled = !isDivided;
    field(tool, "dealt").disabled = Boolean(typed.rounds);
    button(tool, "eighteen").hidden = typed.count !== "Hi-Lo" || Boolean(typed.indices.trim());
    show(tool, {
      saved: "",
      start: isDivided ? "" : `This is a running count, and it starts at ${fixed(starts[typed.decks])}.`,
    });
    const games = await gamesFor(terms, typed, location.href).catch(() => null);
    if (turn !== turns) return;

    for (const area of findAll(tool, "textarea")) flag(area, "");
    const isRead = flagNumbers(fields.filter((each) => each instanceof HTMLInputElement));
    try {
      own = games && isRead ? ownPlan(terms, games, typed, blaming) : null;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      own = null;
    }
    const game = games && gameOf(terms, games, typed);
    trouble = own ? "" : games ? UNPLAYABLE : UNLOADED;
    show(tool, { edge: game ? percent(-game.chart.ev, 3) : NO_FIGURE, shoe: counted(Number(typed.decks), "deck") });
    find(document, "#own-card > div").replaceChildren(...(own ? [cardOf(own)] : game ? chartOf(game) : []));
    find(document, "#own-card .buttons").hidden = !own;
    // A name or a pace moves no figure of a round.
    const key = own ? JSON.stringify([{ ...typed, name: "", pace: "", ramp: own.ramp, indices: own.written }]) : "";
    if (key !== measuredFor || measuring.fault) measuring.start(own);
    measuredFor = key;
    showFigures();
  }

  function save() {
    if (!(own && measuring.measured)) return;
    const { mean, error, square } = measuring.measured;
    const [name, page] = [own.plan.name, `../${tool.dataset.folder}/`];
    const taken = mine.savedTables.filter((each) => each.page === page).map((each) => each.name);
    // Only a name that the reader has typed may replace another plan.
    const numbered = [name, ...taken.map((_, place) => `${name} (${place + 2})`)];
    const free = own.typed.name.trim() ? name : String(numbered.find((each) => !taken.includes(each)));
    const entry = { name: free, page, typed: own.typed, edit: null, measured: { mean, error, square } };
    show(tool, { saved: mine.keepTable(entry) });
  }

  /** @param {Event} event */
  function onEdit({ target }) {
    const isTyped = !(target instanceof HTMLSelectElement);
    const query = new URL(keepAddress()).search;
    if (isMine) keep(DRAFT, { format: 1, query });
    clearTimeout(timer);
    timer = setTimeout(update, isTyped ? PAUSE_MS : 0);
  }

  /**
   * An action takes in what was typed a moment ago.
   * @param {string} name
   * @param {(own: OwnPlan) => unknown} action
   */
  const act = (name, action) =>
    onPress(button(tool, name), async () => {
      clearTimeout(timer);
      await update();
      if (own) action(own);
    });

  for (const each of fields) each.addEventListener("input", onEdit);
  for (const input of personal) {
    input.value = mine.settings[input.name] ?? input.value;
    input.addEventListener("input", () => {
      flagNumbers([input]);
      mine.save({ [input.name]: input.validity.valid ? input.value : "" });
    });
  }
  mine.follow(showFigures);
  onPress(button(tool, "eighteen"), () => {
    const area = find(tool, '[name="indices"]', HTMLTextAreaElement);
    area.value = terms.eighteen.join("\n");
    area.dispatchEvent(new Event("input"));
    area.focus();
  });
  onPress(button(tool, "stop"), () => {
    if (measuring.isRunning) measuring.stop();
    else measuring.goOn();
    showFigures();
  });
  act("save", save);
  act("download", (plan) => download(fileNameFor(plan.plan.name, "toml"), betFile(plan), "application/toml"));
  act("train", () => location.assign(`table.html${new URL(address).search}`));
  act("share", async () => {
    const isCopied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    show(tool, {
      saved: `${isCopied ? "The link is copied." : "Copy this page’s address."} It holds the whole plan, but not your bankroll.`,
    });
  });
  onPress(button(tool, "restore"), () => {
    if (!confirm("Clear this game and plan, and start again?")) return;
    fillFrom(fields, "");
    if (isMine) keep(DRAFT, null);
    update();
  });

  if (!location.search) fillFrom(fields, draft);
  await update();
}
