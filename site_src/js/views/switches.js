// The site's one switch for errors, and the buttons that print a card.

import { findAll } from "./dom.js";
import { keep, recall } from "./storage.js";

const KEY = "betverdict.errors";

/** The style sheet does the showing, so the switch also works with no script. */
export function rememberErrorSwitch() {
  for (const box of findAll(document, "#show-errors", HTMLInputElement)) {
    const restore = () => (box.checked = recall(KEY) === true);
    box.addEventListener("change", () => keep(KEY, box.checked || null));
    addEventListener("pageshow", ({ persisted }) => persisted && restore());
    restore();
  }
}

export function printButtons() {
  for (const control of findAll(document, ".sheet button.print")) {
    const sheet = /** @type {HTMLElement} */ (control.closest(".sheet"));
    control.hidden = false;
    control.addEventListener("click", () => {
      for (const fold of findAll(sheet, "article details", HTMLDetailsElement)) fold.open = true;
      sheet.classList.add("printed-alone");
      addEventListener("afterprint", () => sheet.classList.remove("printed-alone"), { once: true });
      print();
    });
  }
}
