import { counted, NO_FIGURE, percent, signed } from "../core/format.js";
import { betFile, doubtAbout, houseEdge, netPay, parseDollars, parsePays } from "../core/pays.js";
import { keepInAddress } from "./address.js";
import { button, element, enable, findAll, flag, onPress, pageData, show } from "./dom.js";

/**
 * @typedef {object} PayTable
 * @property {number[]} chances
 * @property {number} usualEdge
 * @property {number} stake
 * @property {number | null} maxPayout
 * @property {string | null} jackpotStake
 * @property {string} fileName
 * @property {string} head
 * @property {string[]} outcomes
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
    flag(input, doubtAbout(input.value), false);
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
  const meterInput = inputs.find((input) => input.name === "meter");
  const payInputs = inputs.filter((input) => input !== meterInput);
  const remember = keepInAddress(inputs);

  function update() {
    const meter = meterInput ? (read(meterInput, parseDollars) ?? NaN) : null;
    const pays = payInputs.map((input) => read(input, (typed) => netPay(parsePays(typed), { ...data, meter })));
    const edge = houseEdge(data.chances, pays.map((pay) => pay?.net ?? NaN));
    const isRead = !Number.isNaN(edge) && !Number.isNaN(meter);
    const cut = pays.filter((pay) => pay?.isCut).length;
    enable(button(tool, "download"), isRead);
    show(tool, {
      side: edge < 0 ? "Player’s edge" : "House edge",
      edge: isRead ? percent(Math.abs(edge), 4) : NO_FIGURE,
      change: isRead ? `${signed(100 * (edge - data.usualEdge), 4)} points` : NO_FIGURE,
      cut: isRead ? `That cuts ${cut ? counted(cut, "pay") : "no pay"}.` : "",
    });
  }

  const change = () => {
    update();
    remember();
  };
  tool.addEventListener("input", change);
  onPress(button(tool, "restore"), () => {
    for (const input of inputs) input.value = input.defaultValue;
    change();
  });
  onPress(button(tool, "download"), () => {
    const text = betFile(data, payInputs.map((input) => input.value), meterInput?.value ?? "");
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
    Object.assign(element("a"), { href, download: data.fileName }).click();
  });
  update();
}
