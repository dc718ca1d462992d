import { NO_FIGURE, percent, signed } from "../core/format.js";
import { betFile, houseEdge, parsePays } from "../core/pays.js";
import { button, element, enable, findAll, flag, onPress, pageData, show } from "./dom.js";

/** @param {HTMLElement} tool */
export function yourPayTable(tool) {
  /** @type {{chances: number[], fileName: string, head: string, outcomes: string[]}} */
  const data = pageData("your-pay-table-data");
  const inputs = findAll(tool, "input", HTMLInputElement);
  const usualEdge = houseEdge(data.chances, inputs.map((input) => parsePays(input.defaultValue)));

  /** @param {HTMLInputElement} input */
  function read(input) {
    try {
      flag(input, "");
      return parsePays(input.value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      flag(input, error.message);
      return NaN;
    }
  }

  function update() {
    const edge = houseEdge(data.chances, inputs.map(read));
    const isRead = !Number.isNaN(edge);
    enable(button(tool, "download"), isRead);
    show(tool, {
      side: edge < 0 ? "Player’s edge" : "House edge",
      edge: isRead ? percent(Math.abs(edge), 4) : NO_FIGURE,
      change: isRead ? `${signed(100 * (edge - usualEdge), 4)} points` : NO_FIGURE,
    });
  }

  tool.addEventListener("input", update);
  onPress(button(tool, "restore"), () => {
    for (const input of inputs) input.value = input.defaultValue;
    update();
  });
  onPress(button(tool, "download"), () => {
    const text = betFile(data, inputs.map((input) => input.value));
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
    Object.assign(element("a"), { href, download: data.fileName }).click();
  });
  update();
}
