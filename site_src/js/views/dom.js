// The little that every view needs of a page. Text goes in as text, never as HTML.

import { isRed, rankName, spokenName, SUIT_SYMBOLS } from "../core/cards.js";
import { NO_FIGURE } from "../core/format.js";

/**
 * @template {Element} [Type=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Type} [type]
 * @returns {Type}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {Type} */ (found);
}

/**
 * @template {Element} [Type=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Type} [type]
 * @returns {Type[]}
 */
export function findAll(root, selector, type) {
  return /** @type {Type[]} */ (
    [...root.querySelectorAll(selector)].filter((each) => each instanceof (type ?? HTMLElement))
  );
}

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const field = (root, name) => find(root, `input[name="${name}"]`, HTMLInputElement);

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const menu = (root, name) => find(root, `select[name="${name}"]`, HTMLSelectElement);

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const button = (root, name) => find(root, `button[name="${name}"]`, HTMLButtonElement);

/**
 * As site/typesetting.py sets them, so that the site's one switch shows them or hides them.
 * @param {string} text
 */
export const withErrorsApart = (text) =>
  text
    .split(/( ±\u00a0[\d.,]*\d)/)
    .map((part, index) => (index % 2 ? element("span", "error", part.replace(" ", "\u00a0")) : part));

/**
 * @param {HTMLElement} place
 * @param {string} label a verdict, or nothing
 */
export const showLabel = (place, label) =>
  Object.assign(place, { className: label && `label ${label.replace(" ", "-")}`, textContent: label || NO_FIGURE });

/**
 * Fills the elements that are marked `data-show`.
 * @param {ParentNode} root
 * @param {Record<string, string>} texts
 */
export function show(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const each of findAll(root, `[data-show="${name}"]`)) {
      if (each.textContent !== text) each.replaceChildren(...withErrorsApart(text));
    }
  }
}

/**
 * Puts a message under a field, or clears it.
 * @param {HTMLElement} input
 * @param {string} message
 */
export function flag(input, message) {
  input.setAttribute("aria-invalid", String(Boolean(message)));
  find(document, `[id="${input.getAttribute("aria-describedby")}"]`).textContent = message;
}

/**
 * Says what is wrong with each field that takes a number.
 * @param {HTMLInputElement[]} inputs
 * @returns {boolean} whether all are right
 */
export function flagNumbers(inputs) {
  const typed = inputs.filter((input) => input.type === "number");
  for (const input of typed) {
    const range = `${input.step === "1" ? "whole number" : "number"} from ${input.min} to ${Number(input.max).toLocaleString("en-US")}`;
    flag(input, input.validity.valid ? "" : input.validity.customError ? input.validationMessage : `Give a ${range}.`);
  }
  return typed.every((input) => input.validity.valid);
}

/**
 * A button that is off this way keeps the keyboard's focus.
 * @param {HTMLElement} control
 * @param {boolean} isOn
 */
export const enable = (control, isOn) => control.setAttribute("aria-disabled", String(!isOn));

/**
 * @param {HTMLElement} control
 * @param {() => void} action
 */
export function onPress(control, action) {
  control.addEventListener("click", () => control.getAttribute("aria-disabled") === "true" || action());
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {Element} Shape
 * @param {Shape} made
 * @param {Record<string, string | number>} attributes
 */
export function withAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes = {}, text = "") {
  const made = withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  made.textContent = text;
  return made;
}

/**
 * @param {string} heading
 * @param {...(Node | string)} cells
 */
export function tableRow(heading, ...cells) {
  const header = Object.assign(element("th", "", heading), { scope: "row" });
  return element("tr", "", header, ...cells.map((cell) => element("td", "", cell)));
}

/** @param {number} card */
export function cardFace(card, suited = true) {
  const face = element("span", `playing-card${suited && isRed(card) ? " red" : ""}`, rankName(card));
  if (suited) {
    face.append(element("small", "", SUIT_SYMBOLS[card % 4]));
    Object.assign(face, { role: "img", ariaLabel: spokenName(card) });
  }
  return face;
}

/**
 * @param {string} id of a script element that holds JSON
 * @param {Document} page
 * @returns {any}
 */
export const pageData = (id, page = document) => JSON.parse(find(page, `#${id}`).textContent ?? "");

/**
 * Tools are hidden until they work, so a page with no JavaScript is whole.
 * @param {string} id
 * @param {(tool: HTMLElement) => unknown} start
 */
export async function enhance(id, start) {
  const tool = document.getElementById(id);
  if (!tool) return;
  tool.addEventListener("submit", (event) => event.preventDefault());
  await start(tool);
  for (const each of [tool, ...findAll(document, `[data-needs="${id}"]`)]) each.hidden = false;
  for (const each of findAll(document, `[data-without="${id}"]`)) each.remove();
  if (location.hash === `#${id}`) tool.scrollIntoView();
}
