import { findAll } from "./dom.js";

/** A link to something that is folded away opens its fold. Not every browser does that by itself. */
export function openLinkedFolds() {
  function open() {
    const target = document.querySelector(":target");
    const fold = target?.closest("details");
    if (!target || !fold || fold.open) return;
    fold.open = true;
    target.scrollIntoView();
  }
  addEventListener("hashchange", open);
  addEventListener("load", open);
  open();
}

/**
 * @param {string} id of a tool
 * @param {() => void} start
 */
export function waitsInAFold(id, start) {
  const fold = document.getElementById(id)?.closest("details");
  if (!fold || fold.open) return false;
  for (const each of findAll(document, `[data-needs="${id}"]`)) each.hidden = false;
  fold.addEventListener("toggle", start, { once: true });
  return true;
}
