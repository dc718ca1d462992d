import { sizeOf } from "../core/cards.js";
import { counted, NO_FIGURE, percent, signed } from "../core/format.js";
import { betFile, houseEdge, netPay, parseDollars, parsePays, stakeFirstFaults } from "../core/pays.js";
import { fillFrom, keepInAddress } from "./address.js";
import { countingData } from "./counting.js";
import { button, element, enable, find, findAll, flag, flagNumbers, onPress, pageData, show } from "./dom.js";
import { estimator } from "./estimator.js";
import { tableInUse } from "./your-table.js";

/**
 * @typedef {object} PayTable
 * @property {number[]} chances
 * @property {number} usualEdge
 * @property {number | null} maxPayout
 * @property {string | null} jackpotStake
 * @property {string} fileName
 * @property {string} head
 * @property {string} shoe
 * @property {string} scenario
 * @property {string[]} outcomes
 * @property {string[]} counts
 */
/**
 * @typedef {object} Estimates
 * @property {number | null} decks
 * @property {boolean} keepsItsCut at other decks. A cut that the reader has set keeps its share dealt
 * @property {import("../core/estimate/depths.js").Table} table
 * @property {import("../core/estimate/estimate.js").Search} search
 */

/**
 * Null, with the fault under the field, for text that cannot be read.
 * @template Value
 * @param {HTMLInputElement} input
 * @param {(typed: string) => Value} parse
 */
function read(input, parse) {
  try {
    const value = parse(input.value);
    flag(input, "");
    return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    flag(input, error.message);
    return null;
  }
}

/** @param {HTMLElement} tool */
export function yourPayTable(tool) {
  /** @type {PayTable} */
  const data = pageData("your-pay-table-data");
  /** @type {Estimates} */
  const usual = pageData("estimate-data");
  const inputs = findAll(tool, "input", HTMLInputElement);
  const [meterInput, decksInput] = ["meter", "decks"].map((name) => inputs.find((input) => input.name === name));
  const payInputs = inputs.filter((input) => input.name.startsWith("pays-"));
  const [remember, result] = [keepInAddress(inputs), find(tool, ".estimate")];
  const { study } = pageData("your-table-data");
  const oracleUrl = new URL(countingData().oracleLink, location.href).href;
  /** @type {string[]} */
  let ourCount = [];

  /** The table as it is typed, or null where some of it cannot be read. */
  function question() {
    const settings = /** @type {import("../core/money.js").Settings} */ (tableInUse.settings);
    const meter = meterInput ? (read(meterInput, parseDollars) ?? NaN) : null;
    const stakes = { ...data, stake: settings.stake, meter };
    const paid = payInputs.map((input) => read(input, (typed) => netPay(parsePays(typed, Boolean(meterInput)), stakes)));
    const pays = paid.map((pay) => pay?.net ?? NaN);
    if (!flagNumbers(inputs) || [meter, ...pays].some(Number.isNaN)) return null;
    const faults = stakeFirstFaults(payInputs.map((input) => input.value), data.chances, stakes);
    payInputs.forEach((input, line) => flag(input, faults[line]));
    if (faults.some(Boolean)) return null;
    const decks = Number(decksInput?.value ?? 0);
    const share = usual.decks ? decks / usual.decks : 1;
    const shoe = usual.table.shoe.map((count) => (decks && count ? decks : count));
    const cut = Math.min(usual.keepsItsCut && settings.cut === usual.table.cut ? settings.cut : Math.round(settings.cut * share), sizeOf(shoe) - 1);
    const paysInWords = payInputs.map((input) => `${input.labels?.[0].textContent}: ${input.value.trim().replace(/^[\d.,]*[1-9][\d.,]*$/, "$& to 1")}`).join(" · ");
    const grounds = { needsNoCount: false, leastCutCovered: Number(cut < study.grounds.leastCutCovered) }; // an estimate has the one cut, 0
    const asked = { oracleUrl, table: { ...usual.table, shoe, cut }, pays, search: usual.search, game: { mainGame: study.mainGame, rules: study.rules, grounds }, settings };
    return { ...asked, decks, paysInWords, hasOwnDecks: share === 1, paysCut: paid.filter((pay) => pay?.isCut).length };
  }

  /** @param {number} edge NaN where it is not known */
  function showEdge(edge) {
    show(tool, {
      side: edge < 0 ? "Player’s edge" : "House edge",
      edge: Number.isNaN(edge) ? NO_FIGURE : percent(Math.abs(edge), 4),
      change: Number.isNaN(edge) ? NO_FIGURE : `${signed(100 * (edge - data.usualEdge), 4)} points`,
    });
  }

  /** @type {(asked: ReturnType<typeof question>) => void} */
  const ask = estimator(async (/** @type {NonNullable<ReturnType<typeof question>>} */ asked, answer) => {
    const views = await Promise.all([import("./estimate.js"), import("../core/estimate/card.js")]).catch(() => null);
    Object.assign(result, { ariaBusy: "false", hidden: !(answer && views) });
    if (!(answer && views)) return show(tool, { status: "The estimate could not be loaded. Check your connection, and reload the page." });
    show(tool, { status: "" });
    showEdge(houseEdge(answer.chances, asked.pays));
    views[0].showEstimate(result, answer, study, asked);
    ourCount = answer.card ? views[1].asCountTable(answer.card, asked.table.shoe) : [];
  });

  function update() {
    const asked = question();
    const isOwn = inputs.every((input) => input.value === input.defaultValue);
    ourCount = [];
    enable(button(tool, "download"), Boolean(asked));
    showEdge(asked?.hasOwnDecks ? houseEdge(data.chances, asked.pays) : NaN);
    show(tool, {
      cut: asked ? `That cuts ${asked.paysCut ? counted(asked.paysCut, "pay") : "no pay"}.` : "",
      status: asked && !isOwn ? "Working out the verdict…" : "",
    });
    Object.assign(result, { ariaBusy: String(Boolean(asked) && !isOwn), hidden: result.hidden || !asked || isOwn });
    ask(isOwn ? null : asked);
  }

  const change = () => {
    update();
    remember();
  };
  tool.addEventListener("input", change);
  onPress(button(tool, "restore"), () => {
    fillFrom(inputs, "");
    change();
  });
  onPress(button(tool, "download"), () => {
    const asked = question();
    if (!asked) return;
    const text = betFile(data, {
      pays: payInputs.map((input) => input.value),
      meter: payInputs.some((input) => /meter|jackpot/i.test(input.value)) ? (meterInput?.value ?? "") : "0",
      decks: asked.decks,
      settings: { ...asked.settings, cut: asked.table.cut },
      counts: [...(asked.hasOwnDecks ? data.counts : []), ...ourCount],
    });
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
    Object.assign(element("a"), { href, download: data.fileName }).click();
  });
  tableInUse.onChange = update;
  update();
}
