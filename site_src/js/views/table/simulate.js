import { BARE_FELT } from "../../core/blackjack/layout.js";
import { byValue, dealerOdds } from "../../core/blackjack/dealer.js";
import { peeksUnder } from "../../core/blackjack/round.js";
import { VALUES } from "../../core/blackjack/rules.js";
import { cardsOf } from "../../core/blackjack/shoe.js";
import { rankName } from "../../core/cards.js";
import { fixed, NO_FIGURE, percent, plain } from "../../core/format.js";
import { button, enable, field, find, findAll, flag, menu, onPress, show } from "../dom.js";
import { startWorker } from "./dealing-worker.js";
import { describeChart } from "../chart-downloads.js";
import { asCsv } from "../download.js";
import { drawLines } from "../line-chart.js";
import { per100, runsTable } from "./runs.js";

/** @import {Report} from "../../core/blackjack/simulation.js" */

const TICK_MS = 50;
const SAMPLE_MS = 500;
const MOST_POINTS = 400;
const MOST_HANDS_A_TICK = 500_000;
const EARLIER_LINES = 4;

/**
 * Once there are too many, keeps the last report from each even stretch of the run.
 * @param {Report[]} reports
 */
function thinned(reports) {
  const stretch = (2 * reports[reports.length - 1].hands) / MOST_POINTS;
  const stretchOf = (/** @type {number} */ index) => Math.floor(reports[index]?.hands / stretch);
  return reports.length < MOST_POINTS
    ? reports
    : reports.filter((_, index) => stretchOf(index) !== stretchOf(index + 1));
}

/** @type {import("./table.js").Mode} */
export function simulate(panel, game, scene, sitting) {
  const [go, seed, plans, length] = [
    button(panel, "go"),
    field(panel, "seed"),
    menu(panel, "stakes"),
    menu(panel, "length"),
  ];
  const runs = runsTable(find(document, "#runs"));
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Report[]} */
  let history = [];
  /** @type {Report[][]} */
  let earlier = [];
  let asked = { plan: game.plans[0], hands: 0, seed: 0 };
  let [isRunning, isWaiting, askedAt, sampledAt] = [false, false, 0, 0];

  /** @param {boolean} goesOn */
  function setRunning(goesOn) {
    isRunning = goesOn;
    go.textContent = goesOn ? "Pause" : worker ? "Go on" : "Start";
    enable(button(panel, "stop"), Boolean(worker));
    askForMore();
  }

  function askForMore() {
    if (!isRunning || isWaiting || !worker) return;
    // Flat out still starts gently, so that the charts show the early swings.
    const done = history.at(-1)?.hands ?? 0;
    const gentle = Math.min(MOST_HANDS_A_TICK, 100 + Math.floor(done / 10));
    worker.postMessage({
      job: "run",
      hands: Math.min(asked.hands - done, (Number(menu(panel, "pace").value) * TICK_MS) / 1000 || gentle),
    });
    [isWaiting, askedAt] = [true, performance.now()];
  }

  /** @param {Report} report */
  function receive(report) {
    const from = worker;
    setTimeout(
      () => {
        if (from === worker) isWaiting = false;
        askForMore();
      },
      askedAt + TICK_MS - performance.now(),
    );
    history = thinned([...history, report]);
    drawFigures();
    if (!panel.hidden && performance.now() - sampledAt >= SAMPLE_MS) drawSample();
    if (report.hands < asked.hands) return;
    runs.add({
      game: game.title,
      plan: asked.plan.name,
      seed: asked.seed,
      hands: report.hands,
      win: report.win,
      known: asked.plan.known?.win ?? null,
    });
    if (seed.valueAsNumber === asked.seed) seed.stepUp();
    stop("The run is over. Start another to set it beside this one.");
  }

  function drawSample() {
    const sample = history.at(-1)?.sample ?? BARE_FELT;
    const [up] = sample.dealer.cards;
    sampledAt = performance.now();
    scene.lay(sample, { isNew: true, pace: "quick" });
    if (typeof up !== "number") return scene.post("A sample of the hands is dealt here", []);
    const unseen = byValue(cardsOf(game));
    unseen[VALUES[up]]--;
    scene.post(
      `Dealer shows ${rankName(up)}: fresh shoe${peeksUnder(game.rules, up) ? ", before the peek" : ""}`,
      dealerOdds(game.rules, [VALUES[up]], unseen),
    );
  }

  function drawFigures() {
    const [last, { known }] = [history.at(-1), asked.plan];
    /** @type {(id: string, heading: string, point: (report: Report) => {y: number, spread: number}, truth: (x: number) => number, label: (y: number) => string) => void} */
    function draw(id, heading, point, truth, label) {
      const [line, ...others] = [history, ...earlier].map((reports) =>
        reports.map((report) => ({ x: report.hands, ...point(report) })),
      );
      const chart = find(document, id, SVGSVGElement);
      drawLines(chart, { line, earlier: others, known: known && truth, lastX: asked.hands }, label);
      const about = {
        title: chart.previousElementSibling?.textContent ?? "",
        assumes: `${game.title}. The plan is ${asked.plan.name}, with seed ${asked.seed}. Hands run across. Any dashed line is the engine’s figure, and any grey lines are earlier runs.`,
        csv: asCsv([
          ["Hands", heading, "Two standard errors"],
          ...line.map(({ x, y, spread }) => [x, y, spread || ""]),
        ]),
      };
      describeChart(chart, line.length ? about : null);
    }
    const [win, meanBet] = [known?.win.value ?? 0, known?.meanBet || 1];
    draw(
      "#net-chart",
      "Net units",
      ({ net }) => ({ y: net, spread: 0 }),
      (hands) => win * hands,
      plain,
    );
    draw(
      "#edge-chart",
      "House edge as a share of the bet",
      ({ edge }) => ({ y: edge.value, spread: 2 * edge.error }),
      () => -win / meanBet,
      (edge) => `${plain(100 * edge, 3)}%`,
    );
    show(document, {
      known:
        last && known
          ? `The dashed line is the engine’s figure ${known.of}: ${per100(known.win)} units per 100 hands.`
          : "",
    });
    if (!last) return findAll(panel, "dd").forEach((figure) => (figure.textContent = NO_FIGURE));
    const { value, error } = last.edge;
    const places = Math.max(0, Math.min(3, -Math.floor(Math.log10(50 * error || 1))));
    show(panel, {
      ...Object.fromEntries(
        /** @type {const} */ (["hands", "won", "lost", "pushed"]).map((name) => [name, fixed(last[name])]),
      ),
      net: plain(last.net, 1, true),
      win: per100(last.win),
      edge: percent(value, places),
      range: `${percent(value - 2 * error, places)} to ${percent(value + 2 * error, places)}`,
    });
  }

  function stop(words = "") {
    worker?.terminate();
    [worker, isWaiting] = [null, false];
    setRunning(false);
    show(panel, { words });
    flag(seed, seed.validity.valid ? "" : `Give a whole number from 0 to ${fixed(Number(seed.max))}.`);
  }

  /** A run that was finished stays as a grey line. */
  function putAway() {
    if (history.at(-1)?.hands === asked.hands) earlier = [...earlier, history].slice(-EARLIER_LINES);
    history = [];
  }

  function start() {
    putAway();
    asked = { plan: game.plans[Number(plans.value)], hands: Number(length.value), seed: seed.valueAsNumber };
    worker = startWorker(receive, stop);
    worker.postMessage({ job: "start", game, ...asked });
    show(panel, { words: "" });
    find(document, ".live-charts figure").scrollIntoView({ block: "nearest" });
  }

  onPress(go, () => {
    if (!worker && seed.validity.valid) start();
    setRunning(Boolean(worker) && !isRunning);
  });
  onPress(button(panel, "restore"), () => {
    [history, earlier] = [[], []];
    stop();
    runs.clear();
    drawFigures();
    drawSample();
  });
  onPress(button(panel, "stop"), () => stop("The run was stopped."));
  for (const setting of [seed, length]) setting.addEventListener("input", () => stop());
  plans.addEventListener("input", () => {
    putAway();
    asked = { ...asked, plan: game.plans[Number(plans.value)] };
    stop();
    drawFigures();
    drawSample();
  });
  setRunning(false);
  drawFigures();
  return {
    enter() {
      if (!history.length) plans.value = String(game.plans.indexOf(sitting.seat.plan));
      drawSample();
    },
    leave: () => setRunning(false),
  };
}
