// Estimates a verdict off the page's thread. The survey is kept, so that a change of pay costs little.

import { fetchData } from "./data.js";
import { estimate, survey } from "./core/estimate/estimate.js";
import { freshChances } from "./core/oracle.js";
import { houseEdge } from "./core/pays.js";

/** @type {import("./core/oracle.js").Polynomial | import("./core/shown.js").Shown} */
let oracle;
/** @type {{key: string, surveyed: import("./core/estimate/estimate.js").Survey} | undefined} */
let last;

/** @param {{oracleUrl: string, table: import("./core/estimate/depths.js").Table, pays: number[], search: any, game: any, settings: any}} question */
async function answer({ oracleUrl, table, pays, search, game, settings }) {
  oracle ??= { ...(await fetchData(oracleUrl))[0], pays };
  const key = JSON.stringify(table);
  if (last?.key !== key) last = { key, surveyed: survey(oracle, table) };
  const chances = freshChances(oracle, table.shoe);
  const grounds = { ...game.grounds, needsNoCount: houseEdge(chances, pays) < 0 };
  return { chances, ...estimate(last.surveyed, pays, search, { ...game, grounds }, settings) };
}

addEventListener("message", ({ data }) => answer(data).then(postMessage, () => postMessage(null)));
