// Estimates a verdict off the page's thread. The survey is kept, so that a change of pay costs little.

import { fetchData } from "./data.js";
import { estimate, survey } from "./core/estimate/estimate.js";
import { freshChances } from "./core/oracle.js";

/** @type {{key: string, oracle: any, surveyed: import("./core/estimate/estimate.js").Survey} | undefined} */
let last;

/** @param {import("./views/estimator.js").Question} question */
async function answer({ oracleUrl, table, pays, search }) {
  const key = JSON.stringify([oracleUrl, table]);
  if (last?.key !== key) {
    const oracle = { ...(await fetchData(oracleUrl))[0], pays };
    last = { key, oracle, surveyed: survey(oracle, table) };
  }
  return { chances: freshChances(last.oracle, table.shoe), ...estimate(last.surveyed, pays, search) };
}

addEventListener("message", ({ data }) => answer(data).then(postMessage, () => postMessage(null)));
