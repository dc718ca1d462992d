// The simulator's finished runs, side by side. They last as long as the tab, so that games can be compared.

import { estimate, fixed, NO_FIGURE } from "../../core/format.js";
import { element, find, tableRow } from "../dom.js";
import { keep, recall } from "../storage.js";

/** @import {Estimate} from "../../core/format.js" */

/** @typedef {{game: string, plan: string, seed: number, hands: number, win: Estimate, known: Estimate | null}} Run */

const KEY = "betverdict.runs";
const MOST_RUNS = 12;

/** @param {Estimate} win */
export const per100 = ({ value, error }) => estimate({ value: 100 * value, error: 100 * error }, 3);

/** @param {HTMLElement} place */
export function runsTable(place) {
  /** @type {Run[]} */
  let runs = recall(KEY, "sessionStorage") ?? [];

  /** @param {Run[]} latest */
  function show(latest) {
    keep(KEY, (runs = latest.slice(-MOST_RUNS)), "sessionStorage");
    place.hidden = !runs.length;
    find(place, "tbody").replaceChildren(
      ...runs.map(({ game, plan, seed, hands, win, known }) => {
        const row = tableRow(plan, per100(win), known ? per100(known) : NO_FIGURE);
        row.cells[0].append(element("small", "", `${game}; ${fixed(hands)} hands, seed ${seed}`));
        return row;
      }),
    );
  }
  show(runs);
  return { add: (/** @type {Run} */ run) => show([...runs, run]), clear: () => show([]) };
}
