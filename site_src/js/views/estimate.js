// A verdict for pays or decks that were not built, with its count card.

import { sizeOf } from "../core/cards.js";
import { asCountCard, asCountTable, situationRows, stepsOf, stripOf, titleOf } from "../core/estimate/card.js";
import { asResults, withDecks } from "../core/estimate/results.js";
import { counted } from "../core/format.js";
import { tableAt } from "../core/my-table.js";
import { houseEdge } from "../core/pays.js";
import { element, pageData, tableRow } from "./dom.js";
import { estimated } from "./estimator.js";

/** @import {Card} from "../core/estimate/estimate.js" */
/** @import {Edit, Source} from "./sources.js" */

/**
 * @param {Card} card
 * @param {number[]} shoe
 * @param {string} name of the bet
 * @param {string} terms
 */
function cardOf(card, shoe, name, terms) {
  const [rows, strip] = [situationRows(card), stripOf(card.statistic, shoe)];
  const headings = ["Cards shown", ...(card.steadiest ? ["Most money", "Least risk"] : ["Bet"])];
  const head = element(
    "tr",
    "",
    ...headings.map((heading) => Object.assign(element("th", "", heading), { scope: "col" })),
  );
  return element(
    "article",
    "count-card",
    element("p", "card-title", `${name}: ${titleOf(card.statistic)} `, element("small", "", "an estimate")),
    ...(strip.length
      ? [
          element(
            "dl",
            "strip by-tag",
            ...strip.map(([cards, figure]) => element("div", "", element("dt", "", cards), element("dd", "", figure))),
          ),
        ]
      : []),
    element("ol", "", ...stepsOf(card, rows.length > 0, sizeOf(shoe)).map((step) => element("li", "", step))),
    ...(rows.length
      ? [
          element(
            "table",
            "situations",
            element("thead", "", head),
            element("tbody", "", ...rows.map(([names, ...triggers]) => tableRow(names, ...triggers))),
          ),
        ]
      : []),
    element("p", "terms", terms),
  );
}

/**
 * @param {Source} built
 * @param {import("../core/my-table.js").Typed} typed
 * @param {Edit} edit
 * @returns {Promise<Source>}
 */
export async function estimateFor(built, typed, { pays, decks, words }) {
  /** @type {import("../core/estimate/results.js").Terms} */
  const terms = pageData("estimate-data", built.page);
  const moved = withDecks(built.results, terms, decks);
  const [{ cut }, shoe] = [tableAt(moved, typed), terms.table.shoe.map((count) => (decks && count ? decks : count))];
  const reply = await estimated({
    oracleUrl: built.counting.oracleLink,
    table: { ...terms.table, shoe, cut },
    pays,
    search: terms.search,
  });
  const [{ statistic, tried }, edge] = [reply, houseEdge(reply.chances, pays)];
  const [own, ...later] = tried.map(({ triggers }) => triggers);
  const [card, ...laterCards] = statistic ? tried.map(({ triggers }) => asCountCard(statistic, triggers)) : [null];
  const choice = {
    name: statistic ? titleOf(statistic) : built.name,
    bet: 0,
    card,
    later: /** @type {object[]} */ (laterCards),
    anchor: "",
  };
  const shoeInShort = decks ? built.shoe.replace(/^\d+ decks?/, counted(decks, "deck")) : built.shoe;
  return {
    ...built,
    edge,
    shoe: shoeInShort,
    results: asResults(moved, cut, reply, edge),
    counting: { ...built.counting, shoe, pays: [pays], choices: [choice] },
    cards: ({ steadiest }) =>
      statistic
        ? [
            cardOf(
              { statistic, triggers: own, steadiest: later[steadiest - 1] },
              shoe,
              built.name,
              `${shoeInShort}. ${words}.`,
            ),
          ]
        : [],
    countTables: statistic ? asCountTable({ statistic, triggers: own }, shoe) : [],
  };
}
