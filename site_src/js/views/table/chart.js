import { columnOf } from "../../core/blackjack/strategy.js";
import { find, findAll } from "../dom.js";

/**
 * Rings a cell of the strategy chart, or none.
 * @param {{row: import("../../core/blackjack/strategy.js").Row, up: number} | null} place
 */
export function lightChart(place) {
  const chart = find(document, "table.strategy");
  for (const cell of findAll(chart, "[aria-current]")) cell.ariaCurrent = null;
  if (place) findAll(chart, `[data-hand="${place.row.kind} ${place.row.number}"] td`)[columnOf(place.up)].ariaCurrent = "true";
}
