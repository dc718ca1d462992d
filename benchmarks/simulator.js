// How many hands the browser's simulator plays in a second, under Node.

import { Simulation } from "../site_src/js/core/blackjack/simulation.js";
import { gamesWith } from "../tests/js/games.js";

const TURNS = 10;
const HANDS_A_TURN = 5e6;

const game = gamesWith("")[""];
const simulation = new Simulation(game, game.plans[0], 1);
const rates = Array.from({ length: TURNS }, () => {
  const started = performance.now();
  simulation.run(HANDS_A_TURN);
  return HANDS_A_TURN / (performance.now() - started) / 1000;
}).sort((a, b) => a - b);
const { value, error } = simulation.report.edge;
const [slowest, middle, fastest] = [0, TURNS / 2, TURNS - 1].map((place) => rates[place].toFixed(1));
console.log(`The table's simulator: ${middle} million hands a second (${slowest} to ${fastest})`);
console.log(`Its edge: ${(100 * value).toFixed(3)}% ± ${(100 * error).toFixed(3)}`);
