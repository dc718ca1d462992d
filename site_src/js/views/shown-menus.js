// The menus in which a reader chooses the cards that are shown.

import { mostPlentiful, without } from "../core/cards.js";
import { dealOffer } from "../core/oracle.js";
import { drawn, NOT_DRAWN } from "../core/shown.js";
import { findAll } from "./dom.js";

/** @import {Oracle} from "../core/oracle.js" */

/** @param {string} value */
const cardsIn = (value) => value.split(" ").map(Number);

export class ShownMenus {
  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.menus = findAll(tool, 'select[name="shown"]', HTMLSelectElement);
  }

  /**
   * A rank takes its most plentiful suit. Null is a card that is still to be chosen.
   * @param {number[]} left
   */
  chosen(left) {
    let rest = left;
    return this.menus.map(({ value }) => {
      if (!value) return null;
      const card = mostPlentiful(rest, cardsIn(value));
      rest = without(rest, drawn([card]));
      return card;
    });
  }

  /** @param {number[]} left */
  cards(left) {
    return this.chosen(left).filter((card) => card !== null);
  }

  clear() {
    for (const menu of this.menus) menu.value = "";
  }

  /**
   * Fills those that the reader has left open with cards that make an offer, if any do.
   * @param {Oracle} oracle
   * @param {number[]} left
   */
  complete(oracle, left) {
    if (oracle.kind !== "shown") return;
    for (const [place, menu] of this.menus.entries()) {
      const isListed = [...menu.options].some(({ value }) => value === String(NOT_DRAWN));
      if (oracle.mayBeAbsent[place] && !isListed) menu.add(new Option("not drawn", String(NOT_DRAWN)));
    }
    const chosen = this.chosen(left);
    if (!chosen.includes(null)) return;
    for (const [place, card] of (dealOffer(oracle, left, chosen) ?? []).entries()) {
      const menu = this.menus[place];
      menu.selectedIndex = [...menu.options].findIndex(({ value }) => value && cardsIn(value).includes(card));
    }
  }
}
