// Settings that live in the page's address, so that a link carries them.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox"}}
 */
const isBox = (field) => field.type === "checkbox";

/** @param {Field} field */
export const valueOf = (field) => (isBox(field) ? String(Number(field.checked)) : field.value);

/** @param {Field} field */
function usual(field) {
  if (field instanceof HTMLSelectElement)
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value;
  return isBox(field) ? String(Number(field.defaultChecked)) : field.defaultValue;
}

/**
 * A field that the query leaves out goes back to the page's own value.
 * @param {Field[]} fields
 * @param {string} query
 */
export function fillFrom(fields, query) {
  const given = new URLSearchParams(query);
  for (const field of fields) {
    const value = given.get(field.name) ?? usual(field);
    if (isBox(field)) field.checked = value === "1";
    else field.value = value;
    // Neither can show a fault: a menu would go blank, and a slider to its middle.
    const isUnread =
      field instanceof HTMLSelectElement ? field.selectedIndex < 0 : field.type === "range" && !/^\d+$/.test(value);
    if (isUnread) field.value = usual(field);
  }
}

/**
 * Fills the fields from the address. The function returned writes them back, and gives the new address.
 * @param {Field[]} fields
 */
export function keepInAddress(fields) {
  fillFrom(fields, location.search);
  return () =>
    changeAddress(
      Object.fromEntries(fields.map((field) => [field.name, valueOf(field) === usual(field) ? null : valueOf(field)])),
    );
}

/** @type {Record<string, string | null>} */
const changed = {};
let timer = 0;

/**
 * @param {Record<string, string | null>} settings null takes one out
 * @returns {string} the new address
 */
export function changeAddress(settings) {
  Object.assign(changed, settings);
  function address() {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changed)) {
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    return url.href;
  }
  // Browsers limit how often the address may change, and a slider changes it faster.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState({ isOurs: true }, "", address()), 150);
  return address();
}
