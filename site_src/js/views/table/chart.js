import { find, findAll } from "../dom.js";

/**
 * Rings a cell of the strategy chart, or none.
 * @param {{row: string, column: number} | null} place
 */
export function lightChart(place) {
  const chart = find(document, "#chart");
  for (const cell of findAll(chart, "[aria-current]")) cell.ariaCurrent = null;
  if (!place) return;
  findAll(chart, `[data-hand="${place.row}"] td`)[place.column]?.setAttribute("aria-current", "true");
}
