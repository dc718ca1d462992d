// The fields of a bet's page that hold the reader's table.

import { dealtAt, numberIn, settingsAt } from "../core/my-table.js";
import { changeAddress } from "./address.js";
import { button, find, findAll } from "./dom.js";
import { MyTable } from "./my-table.js";

/** @import {Settings} from "../core/money.js" */
/** @import {Name, Terms} from "../core/my-table.js" */

/**
 * A field whose setting the bet does not follow, or that an address names outright, is this page's alone.
 * @param {HTMLElement} tool
 * @param {Terms} terms
 * @param {() => void} update
 * @returns {() => Settings} NaN for a field that cannot be read
 */
export function tableFields(tool, terms, update) {
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (findAll(tool, "[data-setting]"));
  const query = new URLSearchParams(location.search);
  /** @param {HTMLElement} field */
  const settingOf = (field) => /** @type {keyof Settings} */ (field.dataset.setting);
  /** @type {(field: HTMLElement) => Name} */
  const nameOf = (field) => {
    const setting = settingOf(field);
    return setting === "cut" ? "dealt" : setting === "stake" && terms.units ? "main" : setting;
  };
  /** @param {HTMLInputElement | HTMLSelectElement} field */
  const isShared = (field) => terms.follows.includes(nameOf(field));
  /** @param {string} text */
  const isACut = (text) => /^\d+$/.test(text) && (terms.cuts?.includes(Number(text)) ?? true);

  function fill() {
    const settings = settingsAt(terms, mine.typed);
    for (const field of fields) {
      const name = nameOf(field);
      const unread = isShared(field) && numberIn(mine.typed, name) === undefined ? mine.typed[name] : null;
      const given = field.matches("[readonly]") ? null : isShared(field) && field.name === name ? unread : query.get(field.name);
      field.value = given && (name !== "dealt" || isACut(given)) ? given : String(settings[settingOf(field)]);
    }
    find(tool, "[data-from-a-link]").hidden = !mine.isFromALink;
  }

  const mine = new MyTable(terms.follows, () => {
    fill();
    update();
  });
  for (const field of fields) {
    field.addEventListener("input", () => {
      const name = nameOf(field);
      query.delete(field.name);
      changeAddress({ [field.name]: isShared(field) ? null : field.value });
      if (!isShared(field)) return;
      mine.save({ [name]: !field.validity.valid ? "" : name === "dealt" ? String(dealtAt(Number(field.value), terms.size)) : field.value });
      find(tool, "[data-from-a-link]").hidden = !mine.isFromALink;
    });
  }
  button(tool, "keep").addEventListener("click", () => {
    mine.save();
    fill();
  });
  button(tool, "restore").addEventListener("click", () => {
    for (const { name } of fields) query.delete(name);
    changeAddress(Object.fromEntries(fields.map(({ name }) => [name, null])));
    mine.reset();
    fill();
  });
  fill();
  return () => ({ ...terms.own, ...Object.fromEntries(fields.map((field) => [settingOf(field), field.validity.valid ? Number(field.value) : NaN])) });
}

/** @param {Settings} settings */
export const areNumbers = (settings) => !Object.values(settings).some(Number.isNaN);
