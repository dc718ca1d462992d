// Starts whichever tools this page has. Each is fetched only by the pages that use it.

import { enhance } from "./views/dom.js";
import { openLinkedFolds, waitsInAFold } from "./views/folds.js";
import { followReader } from "./views/rail.js";
import { printButtons, rememberErrorSwitch } from "./views/switches.js";

/** @type {Record<string, () => Promise<(tool: HTMLElement) => unknown>>} */
const TOOLS = {
  "your-table": async () => (await import("./views/your-table.js")).yourTable,
  "your-pay-table": async () => (await import("./views/your-pay-table.js")).yourPayTable,
  "ask-oracle": async () => (await import("./views/ask-oracle.js")).askOracle,
  drill: async () => (await import("./views/drill.js")).drillTool,
  "count-cards": async () => (await import("./views/card-page.js")).cardPage,
  "saved-tables": async () => (await import("./views/saved-tables.js")).savedTables,
  "rule-picker": async () => (await import("./views/rule-picker.js")).rulePicker,
  "bet-list": async () => (await import("./views/bet-list.js")).betList,
  "my-table": async () => (await import("./views/standings.js")).standings,
  "six-cards": async () => (await import("./views/six-cards.js")).sixCards,
  blackjack: async () => (await import("./views/table/table.js")).blackjackTable,
  "own-plan": async () => (await import("./views/own-plan/builder.js")).planBuilder,
  "own-table": async () => (await import("./views/own-plan/trainer.js")).ownTable,
  checks: async () => (await import("./views/table/checks.js")).checksTool,
  science: async () => (await import("./views/table/science.js")).science,
  calculator: async () => (await import("./views/calculator/calculator.js")).calculator,
};

openLinkedFolds();
rememberErrorSwitch();
printButtons();
// An author's heading may have any anchor, and is never a tool.
const present = Object.keys(TOOLS).filter(
  (id) => document.getElementById(id)?.closest("h1, h2, h3, h4, h5, h6") === null,
);
// A tool that is folded away is fetched when its fold opens.
const wanted = present.filter((id) => !waitsInAFold(id, async () => enhance(id, await TOOLS[id]())));
const forCharts = document.querySelector("[data-chart]") && import("./views/chart-downloads.js");
const loaded = await Promise.all(wanted.map((id) => TOOLS[id]()));
(await forCharts)?.chartDownloads();
// In page order, so that a link to one tool is not pushed down by another.
for (const [index, id] of wanted.entries()) await enhance(id, loaded[index]);
followReader();
