import { calculate } from "../../core/draws/calculate.js";
import { Fault } from "../../core/draws/deck.js";
import { fillFrom, keepInAddress } from "../address.js";
import { button, enable, find, findAll, flag, onPress, show } from "../dom.js";
import { drawResults } from "./results.js";

/** @import {Inputs} from "../../core/draws/calculate.js" */

/** @param {HTMLElement} tool */
export function calculator(tool) {
  const fields = [...findAll(tool, "input", HTMLInputElement), ...findAll(tool, "select", HTMLSelectElement)];
  const [results, copy, share] = [find(tool, ".results"), button(tool, "copy"), button(tool, "link")];
  const remember = keepInAddress(fields);
  let asText = "";

  /**
   * @template Result
   * @param {() => Result} work
   */
  function unlessFaulty(work) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      flag(find(tool, `#${error.field}-input`), error.message);
      show(tool, { chance: "No result", question: error.message });
      return null;
    }
  }

  function update() {
    const outs = findAll(tool, "input:checked", HTMLInputElement).map((box) => box.value);
    const inputs = /** @type {Inputs} */ ({
      ...Object.fromEntries(fields.map(({ name, value }) => [name, value])),
      outs,
    });
    const state = [inputs.deck, inputs.question === "outs" ? "outs" : "target"];
    for (const part of findAll(tool, "[data-for]")) part.hidden = !state.includes(part.dataset.for ?? "");
    for (const control of findAll(tool, "[aria-describedby]")) flag(control, "");
    show(tool, { copied: "" });
    const figures = unlessFaulty(() => calculate(inputs));
    asText = figures ? drawResults(tool, inputs, figures, unlessFaulty(figures.lookAhead)) : "";
    results.hidden = !asText;
    enable(copy, Boolean(asText));
    remember();
  }

  /** @param {string} query */
  function load(query) {
    fillFrom(fields, query);
    update();
  }

  /** @param {string} text */
  async function toClipboard(text) {
    try {
      await navigator.clipboard.writeText(text);
      show(tool, { copied: "Copied." });
    } catch {
      show(tool, { copied: `This browser keeps its clipboard shut, so copy it from here:\n${text}` });
    }
  }

  tool.addEventListener("input", update);
  tool.addEventListener("submit", () => {
    update();
    (findAll(tool, 'input[aria-invalid="true"]')[0] ?? find(tool, ".answer")).focus();
  });
  for (const preset of findAll(tool, "[data-query]")) onPress(preset, () => load(preset.dataset.query ?? ""));
  onPress(copy, () => toClipboard(`${asText}\n${remember()}`));
  onPress(share, () => toClipboard(remember()));
  update();
}
