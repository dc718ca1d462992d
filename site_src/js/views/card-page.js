// The page of count cards, at the reader's table.

import { findAll } from "./dom.js";
import { mine } from "./my-table.js";
import { showAnswer } from "./show-answer.js";
import { foundAt, resultsAt } from "./sources.js";

/** @param {HTMLElement} sheets */
export async function cardPage(sheets) {
  const results = await resultsAt(sheets.dataset.results ?? "").catch(() => null);
  if (!results) return; // each card still says which table it is for
  mine.follow(() => {
    for (const part of findAll(sheets, "[data-follows], [data-other-count]")) {
      showAnswer(
        part,
        foundAt(results, mine.typedFor(results), results.plans.length ? Number(part.dataset.follows) : undefined),
      );
    }
  });
  mine.readAddressOf(results);
}
