// Offers each chart as an image that stands alone, with its title and what it assumes, and its data as CSV.

import { element, find, findAll, shape, withAttributes } from "./dom.js";
import { download, fileNameFor } from "./download.js";

/** @typedef {{title: string, assumes: string, csv: string}} About */

const [WIDTH, MARGIN, PIXELS] = [720, 24, 2];
const FONT = "Helvetica, Arial, sans-serif";
const STYLES = [
  ...["fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"],
  ...["stroke-linejoin", "stroke-linecap", "paint-order", "font-size", "font-weight", "text-anchor"],
];

/** @type {WeakMap<Element, About>} for the charts that a script draws */
const live = new WeakMap();

/** @type {(svg: SVGSVGElement, about: About | null) => void} with nothing drawn, there is nothing to download */
export function describeChart(svg, about) {
  const place = /** @type {HTMLElement} */ (svg.parentElement);
  if (about) live.set(place, about);
  (place.querySelector(".downloads") ?? offerDownloads(place)).toggleAttribute("hidden", !about);
}

/**
 * @param {string} text
 * @param {string} font
 */
function wrapped(text, font) {
  const pen = Object.assign(element("canvas").getContext("2d") ?? {}, { font });
  const fits = (/** @type {string} */ line) =>
    /** @type {CanvasRenderingContext2D} */ (pen).measureText(line).width <= WIDTH - 2 * MARGIN;
  return text.split(" ").reduce((lines, word) => {
    const longer = `${lines.at(-1)} ${word}`;
    return lines.length && fits(longer) ? [...lines.slice(0, -1), longer] : [...lines, word];
  }, /** @type {string[]} */ ([]));
}

/**
 * The page's style sheet does not go with it, so each shape takes the look that it has now.
 * @param {SVGSVGElement} chart
 * @param {About} about
 */
function standingAlone(chart, { title, assumes }) {
  const [copy, image] = [/** @type {SVGSVGElement} */ (chart.cloneNode(true)), shape("svg")];
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((part, place) => {
    const look = getComputedStyle(part);
    // A marker takes its look from each place where it is used.
    if (part.closest("defs")) copies[place].removeAttribute("style");
    else copies[place].setAttribute("style", STYLES.map((name) => `${name}:${look.getPropertyValue(name)}`).join(";"));
  });
  const page = getComputedStyle(document.body);
  let y = MARGIN;
  /** @type {(text: string, size: number, weight: string) => void} */
  function write(text, size, weight) {
    for (const line of wrapped(text, `${weight} ${size}px ${FONT}`))
      image.append(
        shape(
          "text",
          { x: MARGIN, y: (y += 1.35 * size), "font-size": size, "font-weight": weight, fill: page.color },
          line,
        ),
      );
  }
  image.append(shape("title", {}, title), shape("rect", { width: "100%", height: "100%", fill: page.backgroundColor }));
  write(title, 20, "bold");
  const [box, width] = [chart.viewBox.baseVal, WIDTH - 2 * MARGIN];
  image.append(
    withAttributes(copy, {
      x: MARGIN,
      y: (y += MARGIN),
      width,
      height: (width * box.height) / box.width,
      overflow: "visible",
    }),
  );
  y += (width * box.height) / box.width + MARGIN / 2;
  write(assumes, 13, "normal");
  write(`From ${document.title}`, 13, "normal");
  const height = Math.ceil(y + MARGIN);
  withAttributes(image, { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}`, "font-family": FONT });
  return new XMLSerializer().serializeToString(image);
}

/** @param {string} svg */
async function asPng(svg) {
  const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await picture.decode();
  const canvas = Object.assign(element("canvas"), { width: PIXELS * picture.width, height: PIXELS * picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => {
    canvas.toBlob(done);
  });
}

/** @param {HTMLElement} place that holds a chart */
function offerDownloads(place) {
  const image = (/** @type {About} */ about) => standingAlone(find(place, "svg", SVGSVGElement), about);
  /** @type {Record<string, [string, (about: About) => BlobPart | Promise<BlobPart>]>} */
  const kinds = {
    PNG: ["image/png", (about) => asPng(image(about))],
    SVG: ["image/svg+xml", image],
    CSV: ["text/csv", ({ csv }) => csv],
  };
  const buttons = Object.entries(kinds).map(([kind, [type, make]]) => {
    const control = Object.assign(element("button", "family", kind), {
      type: "button",
      ariaLabel: `Download this chart as ${kind}`,
    });
    control.addEventListener("click", async () => {
      const about = live.get(place) ?? JSON.parse(find(place, "script").textContent ?? "");
      download(fileNameFor(about.title, kind.toLowerCase()), await make(about), type);
    });
    return control;
  });
  return place.appendChild(element("p", "note downloads", "Download as", ...buttons));
}

export const chartDownloads = () => findAll(document, "[data-chart]").forEach(offerDownloads);
