// The table's simulator beside the engine, for every game and plan of a built site.
// Usage: node benchmarks/games.js [public] [hands]

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { Simulation } from "../site_src/js/core/blackjack/simulation.js";

const [bets, hands] = [join(process.argv[2] ?? "public", "bets"), Number(process.argv[3] ?? 1e7)];
const gaps = [];

console.log("game\tplan\tunits per 100\terror\tthe engine's\tgap in errors");
for (const address of readdirSync(bets, { recursive: true })
  .filter((name) => name.endsWith("table.html"))
  .sort()) {
  const game = JSON.parse(/id="game-data">(.*?)<\/script>/.exec(readFileSync(join(bets, address), "utf8"))[1]);
  for (const plan of game.plans) {
    const [ours, known] = [new Simulation(game, plan, gaps.length).run(hands).report.win, plan.known.win];
    gaps.push((ours.value - known.value) / Math.hypot(ours.error, known.error));
    console.log(
      [
        dirname(address),
        plan.name,
        ...[ours.value, ours.error, known.value].map((each) => (100 * each).toFixed(3)),
        gaps.at(-1).toFixed(2),
      ].join("\t"),
    );
  }
}
const mean = (values) => values.reduce((sum, each) => sum + each) / values.length;
const deviation = Math.sqrt(mean(gaps.map((gap) => gap ** 2)));
console.log(
  `${gaps.length} runs. Gaps in errors: mean ${mean(gaps).toFixed(2)}, root mean square ${deviation.toFixed(2)}, largest ${Math.max(...gaps.map(Math.abs)).toFixed(2)}`,
);
