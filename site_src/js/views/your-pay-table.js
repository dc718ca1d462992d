import { closeTo } from "../core/answer.js";
import { counted, money, NO_FIGURE, percent, signed } from "../core/format.js";
import { betFile, netPay, parseDollars, parsePays, stakeFirstFaults } from "../core/pays.js";
import { fillFrom, keepInAddress } from "./address.js";
import { button, enable, find, findAll, flag, flagNumbers, onPress, pageData, show } from "./dom.js";
import { download } from "./download.js";
import { mine } from "./my-table.js";
import { showAnswer } from "./show-answer.js";
import { foundAt } from "./sources.js";
import { followTheAnswer, refresh, useEdits } from "./table-in-use.js";

const NOT_LOADED =
  "The estimate could not be loaded, so the page shows its own pay table. Check your connection, and reload the page.";
const NOT_READ = "Until every pay can be read, the page shows its own pay table.";

/**
 * @typedef {object} PayTable
 * @property {number[]} chances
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
  const inputs = findAll(tool, "input", HTMLInputElement);
  const [meterInput, decksInput] = ["meter", "decks"].map((name) => inputs.find((input) => input.name === name));
  const payInputs = inputs.filter((input) => input.name.startsWith("pays-"));
  const remember = keepInAddress(inputs);
  let isRead = true;
  let saveFile = () => {};

  /** @param {import("../core/my-table.js").Table} table */
  function editAt({ stake }) {
    const meter = meterInput ? (read(meterInput, parseDollars) ?? NaN) : null;
    const stakes = { ...data, stake, meter };
    const paid = payInputs.map((input) =>
      read(input, (typed) => netPay(parsePays(typed, Boolean(meterInput)), stakes)),
    );
    const pays = paid.map((pay) => pay?.net ?? NaN);
    isRead = flagNumbers(inputs) && ![meter, ...pays].some(Number.isNaN);
    if (isRead) {
      const faults = stakeFirstFaults(
        payInputs.map((input) => input.value),
        data.chances,
        stakes,
      );
      payInputs.forEach((input, line) => flag(input, faults[line]));
      isRead = !faults.some(Boolean);
    }
    const [paysCut, isOwn] = [
      paid.filter((pay) => pay?.isCut).length,
      inputs.every((input) => input.value === input.defaultValue),
    ];
    show(tool, {
      cut: isRead ? `That cuts ${paysCut ? counted(paysCut, "pay") : "no pay"}.` : "",
      status: isRead && !isOwn ? "Working out the verdict…" : "",
    });
    enable(button(tool, "download"), isRead);
    const words = payInputs.map(
      (input) => `${input.labels?.[0].textContent}: ${input.value.trim().replace(/^[\d.,]*[1-9][\d.,]*$/, "$& to 1")}`,
    );
    if (meter) words.push(`The meter: ${money(meter)}`);
    return isRead && !isOwn ? { pays, decks: Number(decksInput?.value ?? 0), words: words.join(" · ") } : null;
  }

  /** @param {import("./table-in-use.js").InUse} inUse */
  function update(inUse) {
    const { source, built, edit, table, answer, said, hasFailed } = inUse;
    const [isKnown, other] = [isRead && !hasFailed, source.countTables && closeTo(source.results, table)];
    showAnswer(tool, inUse, Boolean(edit));
    show(tool, {
      status: hasFailed ? NOT_LOADED : isRead ? "" : NOT_READ,
      side: source.edge < 0 ? "Player’s edge" : "House edge",
      edge: isKnown ? percent(Math.abs(source.edge), 4) : NO_FIGURE,
      change: isKnown ? `${signed(100 * (source.edge - built.edge), 4)} points` : NO_FIGURE,
      dealing: `${said.dealt} dealt, with ${counted(table.cut, "card")} behind the cut`,
      origin: source.countTables
        ? `an estimate${other ? `, and a close call: it could be ${other}` : ""}`
        : "as on this pay table’s own page",
      usual: foundAt(built.results, mine.typedFor(built.results)).said.inShort,
      left:
        answer.wins && source.countTables?.length === 0
          ? " A bet file cannot hold this count card, so the analysis fits its own."
          : "",
    });
    find(tool, "[data-if-an-estimate]").hidden = !source.countTables;
    enable(button(tool, "download"), isKnown);
    saveFile = () => {
      if (!isKnown) return;
      const text = betFile(data, {
        pays: payInputs.map((input) => input.value),
        meter: payInputs.some((input) => /meter|jackpot/i.test(input.value)) ? (meterInput?.value ?? "") : "0",
        decks: Number(decksInput?.value ?? 0),
        settings: table,
        counts: [...(source.results.size === built.results.size ? data.counts : []), ...(source.countTables ?? [])],
      });
      download(data.fileName, text, "application/toml");
    };
  }

  const change = () => {
    refresh();
    remember();
  };
  tool.addEventListener("input", change);
  onPress(button(tool, "restore"), () => {
    fillFrom(inputs, "");
    change();
  });
  onPress(button(tool, "download"), () => refresh().then(() => saveFile()));
  useEdits(editAt);
  followTheAnswer(update);
  refresh().catch(() => tool.remove()); // Your table says why
}
