// Draws the felt and the board. Whether they are flat or in perspective is the style sheet's business.

import { isRed, rankName, spokenName, SUIT_SYMBOLS } from "../../core/cards.js";
import { percent, plain } from "../../core/format.js";
import { cardFace, element, field, find, findAll, show } from "../dom.js";

/** @import {Layout, Shown} from "../../core/blackjack/layout.js" */

const CHIPS = [500, 100, 25, 5, 1];
const TALLEST_STACK = 4; // any more would hide the hand's total, and the amount is printed beside them

/** @param {number | null} card */
function cardElement(card) {
  const made = element("span", card === null ? "card back" : `card${isRed(card) ? " red-suit" : ""}`);
  if (card !== null)
    made.append(
      element("b", "", rankName(card), element("i", "", SUIT_SYMBOLS[card % 4])),
      element("i", "", SUIT_SYMBOLS[card % 4]),
    );
  made.dataset.card = String(card);
  return Object.assign(made, { role: "img", ariaLabel: card === null ? "a card face down" : spokenName(card) });
}

/** @type {(amount: number, free: number) => HTMLElement[]} a free bet is a marker on top */
function chipsFor(amount, free) {
  const chips = [];
  for (const worth of CHIPS) {
    for (; amount >= worth && chips.length < TALLEST_STACK; amount -= worth)
      chips.push(element("i", `chip worth-${worth}`));
  }
  if (free) chips.push(element("i", "chip free", "Free"));
  chips.forEach((chip, height) => chip.style.setProperty("--height", String(height)));
  return chips;
}

export class Scene {
  /** @param {HTMLElement} page */
  constructor(page) {
    this.root = find(page, ".scene");
    this.#turnByHand(field(page, "turn"));
    const flat = field(page, "flat");
    const flatten = () => {
      this.root.classList.toggle("flat", flat.checked);
      field(page, "turn").disabled = flat.checked;
    };
    flat.addEventListener("change", flatten);
    flatten();
  }

  /** @param {HTMLInputElement} slider does for the keyboard what dragging does */
  #turnByHand(slider) {
    const { root } = this;
    const turn = () => root.style.setProperty("--turn", `${-slider.value}deg`);
    slider.addEventListener("input", turn);
    let from = { x: 0, angle: 0 };
    root.addEventListener("pointerdown", (event) => {
      from = { x: event.clientX, angle: Number(slider.value) };
      if (!slider.disabled) root.setPointerCapture(event.pointerId);
    });
    root.addEventListener("pointermove", (event) => {
      if (!root.hasPointerCapture(event.pointerId)) return;
      slider.value = String(from.angle + (120 * (event.clientX - from.x)) / root.clientWidth);
      turn();
    });
  }

  /**
   * Cards that are already there stay put, and the rest are dealt in.
   * @param {Layout} layout
   * @param {{isNew?: boolean, pace?: "slow" | "quick" | "still"}} how
   */
  lay({ dealer, hands, others }, { isNew = false, pace = "slow" } = {}) {
    this.root.dataset.pace = pace;
    const [seat, strip] = [find(this.root, ".seat"), find(this.root, ".others")];
    while (seat.children.length < hands.length)
      seat.append(
        Object.assign(seat.children[0].cloneNode(true), { ariaLabel: `Your hand ${seat.children.length + 1}` }),
      );
    const [dealersHand, ...playersHands] = findAll(this.root, ".hand");
    strip.hidden = !others.length;
    strip.replaceChildren(...others.map(({ cards }) => element("li", "", ...cards.map((card) => cardFace(card ?? 0)))));
    let dealt = 0;
    /** @type {(place: HTMLElement, shown: Shown) => void} */
    const fill = (place, { cards, words }) => {
      const row = find(place, ".cards");
      const kept = isNew ? [] : findAll(row, ".card");
      const wanted = cards.map((card, index) => {
        if (kept[index]?.dataset.card === String(card)) return kept[index];
        const made = cardElement(card);
        made.classList.toggle("turned", kept[index]?.dataset.card === "null");
        made.style.cssText = `--place: ${index}; --order: ${dealt++}`;
        return made;
      });
      for (const card of findAll(row, ".card")) if (!wanted.includes(card)) card.remove();
      wanted.forEach((card, index) => card.isConnected || row.insertBefore(card, row.children[index] ?? null));
      place.style.setProperty("--cards", String(cards.length));
      show(place, { total: words });
    };
    playersHands.forEach((place, index) => {
      const hand = hands[index] ?? { cards: [], words: "", stake: 0, free: 0, result: null, isTurn: false };
      place.hidden = index >= Math.max(1, hands.length);
      place.ariaCurrent = hand.isTurn ? "true" : null;
      fill(place, hand);
      find(place, ".stack").replaceChildren(...chipsFor(hand.stake, hand.free));
      show(place, {
        stake:
          hand.result === null
            ? hand.stake
              ? plain(hand.stake)
              : ""
            : hand.result
              ? plain(hand.result, 1, true)
              : "push",
      });
    });
    fill(dealersHand, dealer);
    this.root.classList.toggle("crowded", hands.length > 2);
    this.root.style.setProperty("--hands", String(Math.max(1, hands.length)));
  }

  /**
   * @param {number} dealt
   * @param {number} size
   */
  fillTray(dealt, size) {
    const tray = find(this.root, ".tray");
    tray.style.cssText = `--dealt: ${Math.min(1, dealt / size)}; --decks: ${size / 52}`;
    tray.ariaLabel = `The discard tray holds about ${plain(Math.round(dealt / 13) / 4)} of ${plain(size / 52, 1)} decks`;
  }

  /**
   * @param {string} title
   * @param {number[]} solid
   * @param {number[]} [translucent]
   */
  post(title, solid, translucent) {
    const tallest = Math.max(0.4, ...(translucent ?? solid));
    show(this.root, { board: title });
    this.root.classList.toggle("paired", Boolean(translucent));
    findAll(this.root, ".column").forEach((column, ending) => {
      column.style.setProperty("--solid", String(Math.min(1.1, (solid[ending] ?? 0) / tallest)));
      column.style.setProperty("--translucent", String((translucent?.[ending] ?? 0) / tallest));
      show(column, { chance: ending in solid ? percent(solid[ending], 1) : "" });
    });
  }
}
