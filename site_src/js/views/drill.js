import { sizeOf } from "../core/cards.js";
import { countInWords, tagsInWords } from "../core/count-words.js";
import { Drill } from "../core/drill.js";
import { counted, fixed, money, percent } from "../core/format.js";
import { NOT_DRAWN } from "../core/shown.js";
import { followCounting, LOADING, loadOracles, NOT_LOADED } from "./counting.js";
import { button, cardFace, element, enable, field, find, menu, onPress, show } from "./dom.js";

/** @param {HTMLElement} tool */
export function drillTool(tool) {
  /** @type {import("./counting.js").AtMyTable} */
  let data;
  const felt = find(tool, ".dealt");
  const onShow = tool.querySelector(".on-show");
  const [go, bet, pass] = ["go", "bet", "pass"].map((name) => button(tool, name));
  /** @type {Drill | null} */
  let drill = null;
  let timer = 0;
  let isAnswered = false; // the cards on the felt have had their call
  const chosen = () => data.choices[Number(menu(tool, "choice").value)];

  /** @param {"idle" | "dealing" | "paused" | "asking"} state */
  function enter(state) {
    clearTimeout(timer);
    tool.dataset.state = state;
    go.textContent = { idle: "Start", dealing: "Pause", paused: "Deal on", asking: "Deal on" }[state];
    enable(go, state !== "asking");
    for (const choice of [bet, pass]) enable(choice, state === "asking");
    if (state === "dealing") timer = setTimeout(dealOne, 1000 / Number(menu(tool, "speed").value));
    if (state === "asking") {
      show(tool, { words: "Bet or pass?" });
      if (document.activeElement === go) bet.focus({ preventScroll: true });
    }
    show(tool, {
      left: fixed(sizeOf(drill?.left ?? data.shoe)),
      right: `${(drill?.calls ?? 0) - (drill?.mistakes ?? 0)} of ${drill?.calls ?? 0}`,
      cost: money((drill?.cost ?? 0) * data.stake),
    });
  }

  function dealOne() {
    if (!drill) return;
    const { cards, isAnOffer } = drill.next();
    if (isAnOffer) return ask(cards);
    felt.append(...cards.map((card) => cardFace(card, data.suited)));
    if (drill.isOver) show(tool, { words: "That was the shoe’s last round." });
    enter(drill.isOver ? "idle" : "dealing");
  }

  /** @param {number[]} shown */
  function ask(shown) {
    const faces = shown.map((card) =>
      card === NOT_DRAWN ? element("strong", "", "not drawn") : cardFace(card, data.suited),
    );
    onShow?.replaceChildren(
      ...faces.map((face, place) => element("div", "", element("span", "", data.shown[place]), face)),
    );
    enter("asking");
  }

  function clearFelt() {
    isAnswered = false;
    felt.replaceChildren();
    onShow?.replaceChildren();
  }

  async function start() {
    const { bet: index, card } = chosen();
    show(tool, { words: LOADING });
    const [asked, oracles] = [data, await loadOracles(data)];
    if (asked !== data) return;
    if (!oracles || !card)
      return show(tool, {
        words: oracles ? "No count wins anything with these pays, so there is none to drill." : NOT_LOADED,
      });
    const cardsBehindCut = Math.max(data.cut, sizeOf(data.shoe) - (data.cardsOpen ?? Infinity));
    drill = new Drill({ shoe: data.shoe, cardsBehindCut }, card, oracles[index]);
    const isLate = field(tool, "late").checked;
    if (isLate) drill.skipAhead();
    clearFelt();
    show(tool, {
      words: isLate
        ? `You join with ${counted(sizeOf(drill.left), "card")} left. ${countInWords(card, data.shoe, drill.left)}`
        : "",
    });
    enter(isLate ? "paused" : "dealing");
  }

  /** @param {boolean} bets */
  function answer(bets) {
    if (!drill) return;
    const { cardBets, ev, cost } = drill.call(bets);
    isAnswered = true;
    const amount = `${money(Math.abs(cost) * data.stake)} on average`;
    const price = cost < 0 ? `The card was wrong this time, so that gained ${amount}.` : `That cost ${amount}.`;
    const judgement = bets === cardBets ? "Right." : `The card says ${cardBets ? "bet" : "pass"}. ${price}`;
    const facts = `${countInWords(drill.card, data.shoe, drill.left, drill.situation)} The EV is ${percent(ev, 2, true)}.`;
    show(tool, { words: `${judgement} ${facts}${drill.toDeal ? "" : " That was the shoe’s last round."}` });
    enter(drill.toDeal ? "paused" : "idle");
    go.focus({ preventScroll: true });
  }

  function abandon() {
    const { card, anchor } = chosen();
    drill = null;
    clearFelt();
    show(tool, {
      words: "",
      tags: card ? tagsInWords(card, data.shoe) : "",
      rule: card ? countInWords(card, data.shoe, data.shoe) : "",
    });
    show(tool, { stake: money(data.stake), dealt: percent(1 - data.cut / sizeOf(data.shoe), 0) });
    Object.assign(
      find(tool, "a", HTMLAnchorElement),
      anchor
        ? { href: new URL(`cards.html#${anchor}`, data.url).href, target: "_blank" }
        : { href: "#edited-card", target: "" },
    );
    enter("idle");
  }

  onPress(go, () => {
    if (tool.dataset.state === "idle") return start();
    if (tool.dataset.state === "dealing") return enter("paused");
    if (isAnswered) clearFelt();
    show(tool, { words: "" });
    enter("dealing");
  });
  onPress(bet, () => answer(true));
  onPress(pass, () => answer(false));
  onPress(button(tool, "restore"), abandon);
  menu(tool, "choice").addEventListener("change", abandon);
  /** @param {typeof data} latest */
  function use(latest) {
    data = latest;
    abandon();
  }
  return followCounting(tool, use, true);
}
