// A trip at the reader's table: the chances of ending behind and of going broke, and a chart of likely results.

import { chance, roughly } from "../core/format.js";
import { chanceBehind, chanceOfRuin, likelyResults, swingsOf } from "../core/trip.js";
import { describeChart } from "./chart-downloads.js";
import { asCsv } from "./download.js";
import { find, findAll, shape, show } from "./dom.js";
import { drawLines } from "./line-chart.js";

const SHARES = [0.05, 0.25, 0.5, 0.75, 0.95];
const POINTS = 12;
const CHART = {
  class: "chart live",
  role: "img",
  "aria-label": "Chart of likely results, in dollars, by hours played.",
};

/**
 * @param {HTMLElement} tool
 * @param {import("./sources.js").Found} found
 * @param {string} name of the bet and its table
 */
export function showTrip(tool, { results, table, said, answer: { strategy, ruin } }, name) {
  if (!strategy) return;
  const swings = swingsOf(strategy, results.mainGame, table);
  /** @param {number} hours */
  const roundsIn = (hours) => Math.round(hours * table.pace);
  for (const figure of findAll(tool, "[data-hours]"))
    figure.textContent = chance(chanceBehind(swings, roundsIn(Number(figure.dataset.hours))));

  const fold = find(tool, ".your-trip", HTMLDetailsElement);
  fold.ontoggle = () => {
    if (!fold.open) return;
    const chart = fold.querySelector("svg") ?? find(fold, "figure").appendChild(shape("svg", CHART));
    // The bands widen fastest at the start, so the points are closest there.
    const points = Array.from({ length: POINTS + 1 }, (_, place) => {
      const x = table.hours * (place / POINTS) ** 2;
      return { x, ends: likelyResults(swings, roundsIn(x), SHARES).map((each) => each * table.stake) };
    });
    /** @type {(low: number, high: number) => import("./line-chart.js").Line} */
    const band = (low, high) =>
      points.map(({ x, ends }) => ({ x, y: (ends[low] + ends[high]) / 2, spread: (ends[high] - ends[low]) / 2 }));
    const lines = { line: band(2, 2), bands: [band(0, 4), band(1, 3)], lastX: table.hours, across: "Hours" };
    drawLines(chart, lines, roughly);
    describeChart(chart, {
      title: `${name}: likely results, by hours played`,
      assumes: `${said.reason} That is at ${said.pace} rounds an hour. ${find(fold, "figcaption").textContent}`,
      csv: asCsv([
        ["Hours", ...SHARES.map((share) => `Dollars that ${100 * share}% of trips end below`)],
        ...points.map(({ x, ends }) => [Number(x.toPrecision(4)), ...ends.map(Math.round)]),
      ]),
    });
    const [{ ends }, rounds] = [points[POINTS], roundsIn(table.hours)];
    show(fold, {
      "trip-behind": chance(chanceBehind(swings, rounds)),
      "trip-ruin": chance(Math.min(ruin ?? 1, chanceOfRuin(swings, rounds, (table.bankroll ?? 0) / table.stake))),
      "trip-middle": roughly(ends[2]),
      "trip-range": `${roughly(ends[0])} to ${roughly(ends[4])}`,
    });
  };
  fold.dispatchEvent(new Event("toggle"));
}
