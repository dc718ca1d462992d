import { Lab } from "../../core/blackjack/dealer.js";
import { dealerShown } from "../../core/blackjack/layout.js";
import { anySeed, Random } from "../../core/random.js";
import { counted, NO_FIGURE, percent } from "../../core/format.js";
import { button, find, menu, onPress, show, tableRow } from "../dom.js";

const TICK_MS = 250;
const MOST_HANDS_A_TICK = 100_000;

/** @type {import("./table.js").Mode} */
export function dealerLab(panel, game, scene) {
  const [go, up, peek, shoe] = [button(panel, "go"), menu(panel, "up"), menu(panel, "peek"), menu(panel, "shoe")];
  const newLab = () =>
    new Lab(
      game,
      { up: Number(up.value), peeked: peek.value === "after", isEndless: shoe.value === "endless" },
      new Random(anySeed()),
    );
  let lab = newLab();
  let timer = 0;

  function draw() {
    const [exact, { hand, hands, measured }] = [lab.exact(), lab];
    const title = `Dealer shows ${up.selectedOptions[0].text}${game.rules.peeks ? `, ${peek.value} the peek` : ""}`;
    const dealer = hands ? dealerShown(hand) : { cards: [lab.shoe.cards[0]], words: "" };
    scene.lay({ dealer, hands: [], others: [] }, { isNew: true, pace: timer ? "still" : "quick" });
    scene.post(title, hands ? measured : [], exact);
    show(panel, { odds: `${title}: ${counted(hands, "hand")}` });
    find(panel, "tbody").replaceChildren(
      ...game.rules.endings.map((name, ending) =>
        tableRow(name, hands ? percent(measured[ending], 2) : NO_FIGURE, percent(exact[ending], 2)),
      ),
    );
  }

  /** @param {number} hands */
  function deal(hands) {
    lab.run(hands);
    draw();
  }

  /** @param {boolean} runs */
  function setRunning(runs) {
    clearInterval(timer);
    timer = runs ? setInterval(() => deal(Math.min(MOST_HANDS_A_TICK, 1 + Math.floor(lab.hands / 2))), TICK_MS) : 0;
    go.textContent = runs ? "Pause" : "Start";
  }

  function reset() {
    lab = newLab();
    draw();
  }

  onPress(go, () => setRunning(!timer));
  onPress(button(panel, "one"), () => deal(1));
  onPress(button(panel, "restore"), () => {
    setRunning(false);
    reset();
  });
  panel.addEventListener("change", reset);
  return { enter: draw, leave: () => setRunning(false) };
}
