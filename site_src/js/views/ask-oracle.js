import { leftIn, mostPlentiful, randomCard, sizeOf, without } from "../core/cards.js";
import { countInWords } from "../core/count-words.js";
import { readCount } from "../core/counts.js";
import { fixed, NO_FIGURE, percent } from "../core/format.js";
import { evOf, situationIn } from "../core/oracle.js";
import { drawn } from "../core/shown.js";
import { followCounting, LOADING, loadOracles, NOT_LOADED } from "./counting.js";
import { button, enable, find, findAll, menu, onPress, show } from "./dom.js";
import { ShownMenus } from "./shown-menus.js";

/** @import {Oracle} from "../core/oracle.js" */

/**
 * @param {Oracle} oracle
 * @param {number[]} left
 * @param {number[]} shown
 */
function whyThereIsNoPrice(oracle, left, shown) {
  if (sizeOf(left) < oracle.cardsNeeded)
    return { ev: "no price", words: "The EV is not calculated when so few cards remain that the round might run out." };
  if (Math.min(...without(left, drawn(shown))) < 0)
    return { ev: "no price", words: "The shoe does not hold the cards shown." };
  return { ev: "not offered", words: "The bet is not offered on these cards." };
}

/** @param {HTMLElement} tool */
export function askOracle(tool) {
  /** @type {import("./counting.js").AtMyTable} */
  let data;
  const keys = findAll(tool, "[data-cards]").map((key) => ({
    key,
    cards: (key.dataset.cards ?? "").split(" ").map(Number),
  }));
  /** @type {number[][]} what each tap or deal took, so that it can be undone */
  const taken = [];
  const shownMenus = new ShownMenus(tool);
  const beforeShowing = () => without(data.shoe, taken.flat());
  const cardsLeft = () =>
    without(beforeShowing(), drawn(shownMenus.cards(beforeShowing()))).map((count) => Math.max(0, count));
  /** @type {Oracle[] | null} */
  let oracles = null;

  function draw() {
    const { bet, card } = data.choices[menu(tool, "choice").selectedIndex];
    if (oracles) shownMenus.complete(oracles[bet], beforeShowing());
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

    const [oracle, shown] = [oracles[bet], shownMenus.cards(beforeShowing())];
    const ev = evOf(oracle, beforeShowing(), shown);
    const isGood = ev !== null && ev > 0;
    find(tool, '[data-show="ev"]').classList.toggle("good", isGood);
    if (ev === null)
      return show(tool, { oracle: NO_FIGURE, count: NO_FIGURE, ...whyThereIsNoPrice(oracle, beforeShowing(), shown) });
    const situation = situationIn(oracle, shown);
    show(tool, {
      ev: percent(ev, oracle.kind === "expansion" ? 2 : 4, true),
      oracle: isGood ? "bet" : "pass",
      count: !card ? NO_FIGURE : readCount(card, data.shoe, left, situation).bets ? "bet" : "pass",
      words: card ? countInWords(card, data.shoe, left, situation) : "",
    });
  }

  async function update() {
    draw();
    if (oracles) return;
    show(tool, { words: LOADING });
    const [asked, loaded] = [data, await loadOracles(data)];
    if (asked !== data) return update();
    oracles = loaded;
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
    onPress(
      key,
      andUpdate(() => taken.push([mostPlentiful(cardsLeft(), cards)])),
    );
  }
  onPress(button(tool, "deal"), andUpdate(dealSome));
  onPress(
    button(tool, "undo"),
    andUpdate(() => taken.pop()),
  );
  onPress(
    button(tool, "restore"),
    andUpdate(() => taken.splice(0)),
  );
  for (const offer of findAll(tool, 'button[name="offer"]'))
    onPress(
      offer,
      andUpdate(() => shownMenus.clear()),
    );
  tool.addEventListener("change", update);
  return followCounting(tool, (latest) => {
    if (latest.shoe.join() !== data?.shoe.join()) taken.splice(0);
    const wasAsked = Boolean(oracles);
    [data, oracles] = [latest, null];
    if (wasAsked) update();
    else draw();
  });
}
