// Deals blackjack off the page's thread: a simulation, a measurement of a plan, or the numerical checks.

import { numericalChecks } from "./core/blackjack/checks.js";
import { Measurement } from "./core/blackjack/measurement.js";
import { Random } from "./core/random.js";
import { Simulation } from "./core/blackjack/simulation.js";

/** @type {Simulation | Measurement} */
let simulation;

addEventListener("message", ({ data: { job, game, plan, seed, hands } }) => {
  if (job === "start") simulation = new Simulation(game, plan, seed);
  if (job === "measure") simulation = new Measurement(game, plan, seed);
  if (job === "run") postMessage(simulation.run(hands).report);
  if (job === "check") {
    for (const check of numericalChecks(game, new Random(seed))) postMessage(check);
    postMessage(null);
  }
});
