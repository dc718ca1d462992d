import { BARE_FELT } from "../../core/blackjack/layout.js";
import { byValue, dealerOdds } from "../../core/blackjack/dealer.js";
import { VALUES } from "../../core/blackjack/hand.js";
import { wholeDecks } from "../../core/blackjack/shoe.js";
import { rankName } from "../../core/cards.js";
import { fixed, NO_FIGURE, percent, plain, signed } from "../../core/format.js";
import { button, field, find, findAll, flag, menu, onPress, show } from "../dom.js";
import { startWorker } from "./dealing-worker.js";
import { drawLine } from "./line-chart.js";

/** @import {Report} from "../../core/blackjack/simulation.js" */

const TICK_MS = 50;
const SAMPLE_MS = 500;
const MOST_POINTS = 400;
const MOST_HANDS_A_TICK = 500_000;

/**
 * Once there are too many, keeps the last report from each even stretch of the run.
 * @param {Report[]} reports
 */
function thinned(reports) {
  const stretch = (2 * reports[reports.length - 1].hands) / MOST_POINTS;
  const stretchOf = (/** @type {number} */ index) => Math.floor(reports[index]?.hands / stretch);
  return reports.length < MOST_POINTS ? reports : reports.filter((_, index) => stretchOf(index) !== stretchOf(index + 1));
}

/** @type {import("./table.js").Mode} */
export function simulate(panel, game, scene) {
  const [go, seed, stakes] = [button(panel, "go"), field(panel, "seed"), menu(panel, "stakes")];
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Report[]} */
  let history = [];
  let [isRunning, isWaiting, askedAt, sampledAt] = [false, false, 0, 0];

  /** @param {boolean} runs */
  function setRunning(runs) {
    isRunning = runs;
    go.textContent = runs ? "Pause" : worker ? "Go on" : "Start";
    askForMore();
  }

  function askForMore() {
    if (!isRunning || isWaiting || !worker) return;
    // Flat out still starts gently, so that the charts show the early swings.
    const gentle = Math.min(MOST_HANDS_A_TICK, 100 + Math.floor((history.at(-1)?.hands ?? 0) / 10));
    worker.postMessage({ job: "run", hands: (Number(menu(panel, "pace").value) * TICK_MS) / 1000 || gentle });
    [isWaiting, askedAt] = [true, performance.now()];
  }

  /** @param {Report} report */
  function receive(report) {
    const from = worker;
    setTimeout(() => {
      if (from === worker) isWaiting = false;
      askForMore();
    }, askedAt + TICK_MS - performance.now());
    history = thinned([...history, report]);
    drawFigures();
    if (!panel.hidden && performance.now() - sampledAt >= SAMPLE_MS) drawSample();
  }

  function drawSample() {
    const sample = history.at(-1)?.sample ?? BARE_FELT;
    const [up] = sample.dealer.cards;
    sampledAt = performance.now();
    scene.lay(sample, { isNew: true, pace: "quick" });
    if (typeof up !== "number") return scene.post("A sample of the hands is dealt here", []);
    const unseen = byValue(wholeDecks(game.decks).filter((_, place) => place !== up));
    scene.post(`Dealer shows ${rankName(up)}: fresh shoe, before the peek`, dealerOdds(VALUES[up], unseen, { hitSoft17: game.rules.hit_soft_17, peeked: false }));
  }

  function drawFigures() {
    const last = history.at(-1);
    drawLine(find(document, "#net-chart", SVGSVGElement), history.map(({ hands, net }) => ({ x: hands, y: net, spread: 0 })), plain);
    drawLine(find(document, "#edge-chart", SVGSVGElement), history.map(({ hands, edge }) => ({ x: hands, y: edge.value, spread: 2 * edge.error })), (edge) => `${plain(100 * edge, 3)}%`);
    if (!last) return findAll(panel, "dd").forEach((figure) => (figure.textContent = NO_FIGURE));
    const { value, error } = last.edge;
    const places = Math.max(0, Math.min(3, -Math.floor(Math.log10(50 * error || 1))));
    show(panel, {
      ...Object.fromEntries((/** @type {const} */ (["hands", "won", "lost", "pushed"])).map((name) => [name, fixed(last[name])])),
      net: plain(last.net, 1, true),
      ev: signed(-value, places + 2),
      edge: percent(value, places),
      range: `${percent(value - 2 * error, places)} to ${percent(value + 2 * error, places)}`,
    });
  }

  function reset(words = "") {
    worker?.terminate();
    [worker, history, isWaiting] = [null, [], false];
    setRunning(false);
    drawFigures();
    if (!panel.hidden) drawSample();
    show(panel, { words });
    flag(seed, seed.validity.valid ? "" : `Give a whole number from 0 to ${fixed(Number(seed.max))}.`);
  }

  onPress(go, () => {
    if (!worker && seed.validity.valid) {
      worker = startWorker(receive, reset);
      worker.postMessage({ job: "start", game, stakes: stakes.value, seed: seed.valueAsNumber });
    }
    setRunning(Boolean(worker) && !isRunning);
  });
  onPress(button(panel, "restore"), () => reset());
  for (const setting of [seed, stakes]) setting.addEventListener("input", () => reset());
  reset();
  return { enter: drawSample, leave: () => setRunning(false) };
}
