// How many hands the browser's simulator plays in a second, under Node.

import { Simulation } from "../site_src/js/core/blackjack/simulation.js";
import { gamesWith } from "../tests/js/games.js";

const HANDS = 50e6;

const simulation = new Simulation(gamesWith("")[""], "flat", 1);
const started = performance.now();
const { value, error } = simulation.run(HANDS).report.edge;
const millions = HANDS / (performance.now() - started) / 1000;
console.log(`The table's simulator: ${millions.toFixed(1)} million hands a second; edge ${(100 * value).toFixed(3)}% ± ${(100 * error).toFixed(3)}`);
