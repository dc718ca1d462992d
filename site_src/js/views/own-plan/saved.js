// A reader's own plan, among their saved tables.

import { counted } from "../../core/format.js";
import { asResults } from "../../core/own-plan/plan.js";
import { mine } from "../my-table.js";
import { foundAt } from "../sources.js";
import { cardOf } from "./card.js";
import { planAt } from "./form.js";

/**
 * @param {string} url of the page that builds plans
 * @param {import("../../core/my-table.js").Typed} typed
 * @param {Parameters<typeof asResults>[1]} measured
 */
export async function answerForAPlan(url, typed, measured) {
  const own = await planAt(url, String(new URLSearchParams(/** @type {Record<string, string>} */ (typed))));
  const results = asResults(own, measured);
  const source = { name: "Your own plan", shoe: counted(own.game.decks, "deck"), results };
  return { ...foundAt(results, mine.typedFor(results)), source, cards: [cardOf(own)] };
}
