// A line with bands about it, perhaps among earlier runs and a known value.

import { shape } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 180, 62, 18, 8, 22];
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Round numbers, from three to seven of them.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = power * ([1, 2, 5].find((each) => each * power * 6 >= high - low) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** @typedef {{x: number, y: number, spread: number}[]} Line */

/**
 * @param {SVGSVGElement} svg
 * @param {{line: Line, bands?: Line[], earlier?: Line[], known?: ((x: number) => number) | null, lastX: number, across?: string}} lines
 * @param {(y: number) => string} label
 */
export function drawLines(svg, { line, bands = [line], earlier = [], known, lastX, across: unit = "Hands" }, label) {
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  if (!line.length)
    return svg.replaceChildren(shape("text", { x: WIDTH / 2, y: HEIGHT / 2, "text-anchor": "middle" }, "No hands yet"));
  const others = earlier.map((each) => each.filter(({ x }) => x <= lastX));
  const truth = known ? [0, lastX].map((x) => ({ x, y: known(x), spread: 0 })) : [];
  // The band of the first few hands would flatten all the rest.
  const settled = [...bands, ...others].flatMap((each) =>
    each.filter(({ x, spread }) => !spread || x >= each[each.length - 1].x / 12),
  );
  const ends = [...settled, ...truth].flatMap(({ y, spread }) => [y - spread, y + spread]);
  const margin = (Math.max(0, ...ends) - Math.min(0, ...ends)) / 20 || 1;
  const [low, high] = [Math.min(0, ...ends) - margin, Math.max(0, ...ends) + margin];
  const across = (/** @type {number} */ x) => LEFT + (x / lastX) * (WIDTH - LEFT - RIGHT);
  const down = (/** @type {number} */ y) =>
    TOP + Math.max(0, Math.min(1, (high - y) / (high - low))) * (HEIGHT - TOP - BOTTOM);
  const path = (/** @type {Line} */ points, side = 0) =>
    points.map(({ x, y, spread }) => `${across(x).toFixed(1)},${down(y + side * spread).toFixed(1)}`);
  svg.replaceChildren(
    ...ticks(low, high).flatMap((y) => [
      shape("line", { class: y ? "grid" : "zero", x1: LEFT, x2: WIDTH - RIGHT, y1: down(y), y2: down(y) }),
      shape("text", { x: LEFT - 6, y: down(y) + 4, "text-anchor": "end" }, label(y)),
    ]),
    shape("text", { x: 0, y: HEIGHT - 4 }, unit),
    ...ticks(0, lastX).map((x) =>
      shape("text", { x: across(x), y: HEIGHT - 4, "text-anchor": "middle" }, COMPACT.format(x)),
    ),
    ...others.map((each) => shape("polyline", { class: "earlier", points: path(each).join(" ") })),
    ...bands.map((each) =>
      shape("polygon", { class: "band", points: [...path(each, 1), ...path(each, -1).reverse()].join(" ") }),
    ),
    shape("polyline", { class: "line", points: path(line).join(" ") }),
    ...(known ? [shape("polyline", { class: "known", points: path(truth).join(" ") })] : []),
  );
}
