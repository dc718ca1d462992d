import { columnOf } from "../../core/blackjack/strategy.js";
import { find, findAll } from "../dom.js";

/**
 * Rings a cell of the strategy chart, or none.
 * @param {{row: {kind: string, number: number, cards?: number}, up: number} | null} place
 */
export function lightChart(place) {
  const chart = find(document, "#chart table.strategy");
  for (const cell of findAll(chart, "[aria-current]")) cell.ariaCurrent = null;
  if (!place) return;
  const { kind, number, cards } = place.row;
  findAll(chart, `[data-hand="${[kind, number, cards].join(" ").trim()}"] td`)[columnOf(place.up)]?.setAttribute(
    "aria-current",
    "true",
  );
}
