// The blackjack table, dealing a reader's own game and plan.

import { Measurement } from "../../core/blackjack/measurement.js";
import { FLAGS } from "../../core/blackjack/rules.js";
import { button, element, find, findAll, pageData, show } from "../dom.js";
import { openTable } from "../table/table.js";
import { cardOf } from "./card.js";
import { planAt } from "./form.js";

const ROUNDS_FOR_THE_EDGES = 300_000; // by which a wrong bet is priced

/** @param {HTMLElement} section */
export async function ownTable(section) {
  const back = Object.assign(find(section, "a", HTMLAnchorElement), { search: location.search });
  const own = await planAt(new URL("index.html", location.href).href, location.search).catch(() => null);
  show(section, { title: own ? `${own.plan.name}: ${own.game.title}.` : "This plan cannot be played as it stands." });
  if (!own) return back.focus();

  const [tool, { game, plan }] = [find(document, ".table-tool"), own];
  const { mean, error, meanBet, edges } = new Measurement(game, plan, 1).run(ROUNDS_FOR_THE_EDGES).report;
  const plans = [
    { ...pageData("basic-plan-data"), unit: plan.unit },
    {
      ...plan,
      name: `Your plan: ${plan.name}`,
      edges,
      known: { win: { value: mean, error }, meanBet, of: "for this plan, from a short run" },
    },
  ];
  for (const each of findAll(tool, '[name="plan"], [name="stakes"]'))
    each.replaceChildren(
      ...plans.map(({ name }, place) => Object.assign(element("option", "", name), { value: place })),
    );
  for (const each of findAll(tool, '[name="surrender"]'))
    each.toggleAttribute(
      "data-is-allowed",
      game.cells.allowed.flat().some((flags) => flags & FLAGS.surrender),
    );
  find(tool, "textPath", SVGElement).textContent = game.words.felt;
  find(document, "#chart").replaceChildren(cardOf(own));
  openTable(tool, { ...game, id: "your-plan", plans }, plans[1]);
  tool.addEventListener("submit", (event) => event.preventDefault());
  tool.hidden = false;
  button(tool, "deal").focus({ preventScroll: true });
}
