// My table, on the list of bets: every row's figures and its rank follow it.

import { fetchData } from "../data.js";
import { dollars, estimate, fixed, money, NO_FIGURE, percent } from "../core/format.js";
import { NAMES, numberIn, settingsAt, standing } from "../core/my-table.js";
import { betsInDollars, shareDealt } from "../core/verdict-words.js";
import { button, element, field, find, findAll, flagNumbers, show, showLabel, withErrorsApart } from "./dom.js";
import { MyTable } from "./my-table.js";

/** @import {Study} from "../core/money.js" */
/** @import {Terms, Typed} from "../core/my-table.js" */

/** @typedef {{flat: {terms: Terms, study: Study}, plan?: {terms: Terms, study: Study}}} Bet a main game leads with its plan */

const LABELS = ["beatable", "marginal", "computer-only", "not known", "unbeatable"];

/**
 * @param {HTMLTableRowElement} row
 * @param {Bet} bet
 * @param {Typed} typed
 */
function refigure(row, { flat, plan }, typed) {
  const { terms, study } = plan ?? flat;
  const settings = settingsAt(terms, typed);
  const [found, ofFlat] = [standing(study, settings), standing(flat.study, { ...settingsAt(flat.terms, typed), cut: settings.cut })];
  const [capture, hourly] = [plan ? null : found.capture, found.countWins || plan ? found.ours.perHour : null];
  const { ceiling } = ofFlat;
  /** @type {(name: string, value: number | null | undefined, text: (string | Node)[]) => void} */
  function put(name, value, text) {
    const cell = find(row, `[data-column="${name}"]`);
    cell.dataset.value = String(value ?? "");
    cell.replaceChildren(...text);
  }
  const way = plan ? [" ", element("small", "", `${row.dataset.way}; ${ofFlat.label} by back-counting`)] : [];
  const stakes = terms.units ? betsInDollars(terms.units, settings.stake) : money(settings.stake);
  put("verdict", LABELS.indexOf(found.label), [showLabel(element("span"), found.label), ...way]);
  put("hourly", hourly?.value, hourly ? [...withErrorsApart(dollars(hourly)), " ", element("small", "", `at ${stakes}`)] : [NO_FIGURE]);
  const more = find(row, '[data-column="dealt"]').dataset.more;
  const isOwnCut = numberIn(typed, "dealt") === undefined || !terms.follows.includes("dealt");
  if (!isOwnCut) put("dealt", 1 - settings.cut / terms.size, [shareDealt(settings.cut, terms.size), ...(more ? [element("small", "", more)] : [])]);
  put("ceiling", ceiling.value, withErrorsApart(ceiling.value > 0 && ceiling.value < 0.001 ? "under 0.001" : estimate(ceiling)));
  put("capture", capture, [capture ? percent(capture, 0) : NO_FIGURE]);
  put("score", found.score?.value, found.score ? withErrorsApart(estimate(found.score)) : [NO_FIGURE]);
  row.dataset.verdict = found.label;
  return { row, ...found, merit: found.score?.value ?? 100 * ofFlat.oracle.net.value };
}

/** @param {HTMLTableRowElement} row */
function asOneOfTheBest(row) {
  /** @param {string} selector */
  const copy = (selector) => [...find(row, selector).cloneNode(true).childNodes];
  const [figures, stakes] = [copy('[data-column="hourly"]').slice(0, -1), find(row, '[data-column="hourly"] small').textContent];
  return element("li", "", find(row, "th > a").cloneNode(true), " ", element("span", "", ...figures, `an hour ${stakes}`));
}

/** @param {HTMLElement} tool */
export function standings(tool) {
  const [rows, best] = [findAll(document, ".ranked tbody tr", HTMLTableRowElement), find(document, ".best ol")];
  const inputs = NAMES.map((name) => field(tool, name));
  const asBuilt = [best, ...rows.flatMap((row) => findAll(row, "td[data-column]"))].map((each) => ({ each, copy: /** @type {HTMLElement} */ (each.cloneNode(true)) }));
  const verdicts = rows.map((row) => row.dataset.verdict);
  /** @type {Promise<Record<string, Bet> | null> | undefined} */
  let loading;

  /** @param {Record<string, Bet>} bets */
  function follow(bets) {
    const ranked = rows.map((row) => refigure(row, bets[row.dataset.slug ?? ""], mine.typed));
    ranked.sort((a, b) => LABELS.indexOf(a.label) - LABELS.indexOf(b.label) || b.merit - a.merit);
    ranked.forEach(({ row }, place) => Object.assign(row.cells[0], { textContent: fixed(place + 1) }).setAttribute("data-value", String(place + 1)));
    const winners = ranked.filter(({ countWins }) => countWins).slice(0, Number(best.dataset.most));
    best.replaceChildren(...winners.map(({ row }) => asOneOfTheBest(row)));
  }

  function restore() {
    for (const { each, copy } of asBuilt) {
      each.replaceChildren(...copy.cloneNode(true).childNodes);
      Object.assign(each.dataset, copy.dataset);
    }
    rows.forEach((row, index) => (row.dataset.verdict = verdicts[index]));
  }

  async function update() {
    flagNumbers(inputs);
    find(tool, "[data-from-a-link]").hidden = !mine.isFromALink;
    if (mine.isSet && !loading) show(tool, { status: "Loading the figures…" });
    const bets = mine.isSet ? await (loading ??= fetchData(tool.dataset.standings ?? "").catch(() => null)) : null;
    if (mine.isSet && !bets) loading = undefined;
    show(tool, { status: mine.isSet && !bets ? "The figures could not be loaded, so each bet is at its usual table. Check your connection, and reload the page." : "" });
    const isMine = Boolean(bets) && mine.isSet;
    restore();
    if (bets && isMine) follow(bets);
    for (const each of findAll(document, "[data-table]")) each.hidden = (each.dataset.table === "mine") !== isMine;
    find(document, "#bet-list").dispatchEvent(new Event("refigured"));
  }

  function refill() {
    for (const input of inputs) input.value = mine.typed[/** @type {keyof Typed} */ (input.name)] ?? "";
    update();
  }

  const mine = new MyTable(NAMES, refill);
  for (const input of inputs) {
    input.addEventListener("input", () => {
      mine.save({ [input.name]: input.value });
      update();
    });
  }
  button(tool, "keep").addEventListener("click", () => {
    mine.save();
    update();
  });
  button(tool, "restore").addEventListener("click", () => {
    mine.reset();
    refill();
  });
  refill();
}
