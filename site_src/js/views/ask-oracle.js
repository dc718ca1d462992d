import { leftIn, randomCard, sizeOf, without } from "../core/cards.js";
import { readCount } from "../core/counts.js";
import { fixed, NO_FIGURE, percent } from "../core/format.js";
import { evOf } from "../core/oracle.js";
import { countingData, countInWords, loadOracles, NOT_LOADED } from "./counting.js";
import { button, enable, find, findAll, menu, onPress, show } from "./dom.js";

/** @param {HTMLElement} tool */
export function askOracle(tool) {
  const data = countingData();
  const keys = findAll(tool, "[data-cards]").map((key) => ({ key, cards: (key.dataset.cards ?? "").split(" ").map(Number) }));
  /** @type {number[][]} what each tap or deal took, so that it can be undone */
  const taken = [];
  const cardsLeft = () => without(data.shoe, taken.flat());
  /** @type {import("../core/oracle.js").Oracle[] | null} */
  let oracles = null;

  function draw() {
    const left = cardsLeft();
    for (const { key, cards } of keys) {
      find(key, "small").textContent = String(leftIn(left, cards));
      key.classList.toggle("tapped", leftIn(left, cards) < leftIn(data.shoe, cards));
      enable(key, leftIn(left, cards) > 0);
    }
    enable(button(tool, "deal"), sizeOf(left) > 0);
    for (const name of ["undo", "restore"]) enable(button(tool, name), taken.length > 0);
    show(tool, { left: fixed(sizeOf(left)) });
    if (!oracles) return;

    const { bet, card } = data.choices[menu(tool, "choice").selectedIndex];
    const ev = evOf(oracles[bet], left);
    const isGood = ev !== null && ev > 0;
    find(tool, '[data-show="ev"]').classList.toggle("good", isGood);
    show(tool, {
      ev: ev === null ? "no price" : percent(ev, oracles[bet].kind === "polynomial" ? 4 : 2, true),
      oracle: ev === null ? NO_FIGURE : isGood ? "bet" : "pass",
      count: ev === null || !card ? NO_FIGURE : readCount(card, data.shoe, left).bets ? "bet" : "pass",
      words: ev === null ? "Too few cards are left to be sure of finishing a round." : card ? countInWords(card, data.shoe, left) : "",
    });
  }

  async function update() {
    draw();
    if (oracles) return;
    oracles = await loadOracles(data);
    if (oracles) draw();
    else show(tool, { words: NOT_LOADED });
  }

  /** @param {() => unknown} change */
  const andUpdate = (change) => () => {
    change();
    update();
  };

  function dealSome() {
    /** @type {number[]} */
    const dealt = [];
    const count = Math.min(Number(button(tool, "deal").value), sizeOf(cardsLeft()));
    while (dealt.length < count) dealt.push(randomCard(without(cardsLeft(), dealt)));
    taken.push(dealt);
  }

  for (const { key, cards } of keys) {
    const mostPlentiful = (left = cardsLeft()) => cards.reduce((best, card) => (left[card] > left[best] ? card : best));
    onPress(key, andUpdate(() => taken.push([mostPlentiful()])));
  }
  onPress(button(tool, "deal"), andUpdate(dealSome));
  onPress(button(tool, "undo"), andUpdate(() => taken.pop()));
  onPress(button(tool, "restore"), andUpdate(() => taken.splice(0)));
  menu(tool, "choice").addEventListener("change", update);
  draw();
}
