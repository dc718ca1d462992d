import { reduced } from "../../core/draws/chances.js";
import { counted, exactChance, fixed, NO_FIGURE, plain } from "../../core/format.js";
import { element, find, findAll, show, tableRow } from "../dom.js";

/** @import {Inputs, Results} from "../../core/draws/calculate.js" */

/**
 * The fraction as it is counted, and in its lowest terms where those differ.
 * @param {number | bigint} top
 * @param {number | bigint} bottom
 */
function fraction(top, bottom) {
  const [lowTop, lowBottom] = reduced([BigInt(top), BigInt(bottom)]);
  return `${top}/${bottom}${lowBottom > 1 && lowBottom < bottom ? ` = ${lowTop}/${lowBottom}` : ""}`;
}

/**
 * @param {number | bigint} top
 * @param {number | bigint} bottom
 */
const chance = (top, bottom) => `${exactChance(top, bottom)} (${fraction(top, bottom)})`;

/**
 * @param {Inputs} inputs
 * @param {Results} results
 */
function question({ question: kind, outs }, { goal, already, favourableButBusting, size }) {
  if (!goal) return `The chance that the next card is an out: ${outs.join(", ")}.`;
  const { target, limit } = goal;
  const aim =
    kind === "exactly"
      ? `exactly ${target}`
      : `at least ${target}${kind === "within" ? ` without passing ${limit}` : ""}`;
  const busting = favourableButBusting ? ` That includes ${favourableButBusting}/${size} that go over ${limit}.` : "";
  const warning =
    already === "bust"
      ? " Your hand is over the limit already."
      : already
        ? " Your hand is there already, with no draw."
        : "";
  return `The chance that the next card makes ${aim}.${busting}${warning}`;
}

/** @param {Results} results */
function bars({ rows }) {
  const most = Math.max(...rows.map((row) => row.count));
  return rows.map(({ name, count, favourable }) => {
    const bar = element("i", "", element("i", "favourable"));
    bar.style.cssText = `--share: ${count / most}; --favourable: ${favourable / (count || 1)}`;
    return element(
      "div",
      "",
      element("b", "", String(count)),
      bar,
      element("span", "", name === "10 to K" ? "10" : name),
      element("small", "", favourable ? "✓" : ""),
    );
  });
}

/**
 * @param {HTMLElement} root
 * @param {Inputs} inputs
 * @param {Results} results
 * @param {ReturnType<Results["lookAhead"]> | null} ahead
 * @returns {string} the same, as plain text
 */
export function drawResults(root, inputs, results, ahead) {
  const { goal, size, favourable, rows } = results;
  show(root, {
    chance: chance(favourable, size),
    question: question(inputs, results),
    draws: ahead ? counted(ahead.draws, "draw") : "more draws",
    within: ahead ? chance(...ahead.within) : NO_FIGURE,
    bust: chance(results.busting, size),
    limit: String(goal?.limit ?? ""),
    total: goal ? `${goal.isSoft ? "soft " : ""}${fixed(goal.total)}` : "",
    held: fixed(results.handSize),
    left: fixed(size),
    favourable: fixed(favourable),
    mean: plain(results.valueLeft / size, 3),
  });
  find(root, ".bars").replaceChildren(...bars(results));
  const lines = rows.map((row) => {
    const after = row.total === null ? [] : [`${fixed(row.total)}${row.busts ? ", bust" : ""}`];
    const cells = [fixed(row.count), `${exactChance(row.count, size)} (${row.count}/${size})`, ...after];
    const verdict = row.favourable ? `✓ ${row.favourable}` : "";
    return Object.assign(tableRow(row.name, ...cells, verdict), { className: row.favourable ? "recommended" : "" });
  });
  find(root, "tbody").replaceChildren(...lines);
  findAll(root, "thead th")[3].hidden = !goal;

  const figures = findAll(root, ".headline > div:not([hidden])").map(
    (each) => `${find(each, "dt").textContent}: ${find(each, "dd").textContent}`,
  );
  const table = lines.map((line) => [...line.cells].map((cell) => cell.textContent).join("\t"));
  return [
    `Hand: ${inputs.hand}`,
    `Also gone: ${inputs.known || "none"}`,
    `${question(inputs, results)} ${chance(favourable, size)}`,
    ...figures,
    ...table,
  ].join("\n");
}
