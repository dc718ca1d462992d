import { find, findAll } from "../dom.js";

/**
 * Rings a cell of the strategy chart, or none.
 * @param {{row: string, column: number} | null} place
 */
export function lightChart(place) {
  const chart = find(document, "#chart");
  for (const cell of findAll(chart, "[aria-current]")) cell.ariaCurrent = null;
  if (!place) return;
  // An exception that has no row of its own is a mark in its total's row.
  const rows = [place.row, place.row.split(", ")[0]].flatMap((name) =>
    findAll(chart, `[data-hand="${name}"], [data-hands*="|${name}|"]`),
  );
  rows[0]?.querySelectorAll("td")[place.column]?.setAttribute("aria-current", "true");
}
