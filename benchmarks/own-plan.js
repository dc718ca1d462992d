// How soon the browser knows the SCORE of a reader's own six-deck plan, under Node on one core.

import { Measurement } from "../site_src/js/core/blackjack/measurement.js";
import { gamesWith } from "../tests/js/games.js";

const SECONDS = 15;
const WANTED = 0.05; // of the SCORE, at 95% confidence

const game = gamesWith("")[""];
const insuring = { lowest: 0, steps: [{}], insurance: { at_least: true, count: 3 } };
const usual = { ...game.plans[1], depthStep: 1, floors: [1, 2, 3, 4], indices: insuring };
const plans = {
  "1 to 12 on one spot": { ...usual, bets: [1, 2, 4, 8, 12] },
  "1 to 2 × 9": { ...usual, bets: [1, 2, 3, 6, 9], spots: [1, 1, 2, 2, 2] },
};
for (const [name, plan] of Object.entries(plans)) {
  const [started, measurement] = [performance.now(), new Measurement(game, plan, 1)];
  const seconds = () => (performance.now() - started) / 1000;
  let [share, enoughAfter] = [Infinity, NaN];
  while (seconds() < SECONDS) {
    const { mean, error } = measurement.run(250_000).report;
    share = (1.96 * 2 * error) / mean;
    if (share <= WANTED && !enoughAfter) enoughAfter = seconds();
  }
  const { rounds, mean, square } = measurement.report;
  console.log(
    `${name}: ±5% after ${enoughAfter.toFixed(1)} s. After ${SECONDS} s and ${(rounds / 1e6).toFixed(0)} million rounds, ` +
      `the SCORE is ${((1e6 * mean ** 2) / square).toFixed(1)} ±${(100 * share).toFixed(1)}%, at 95% confidence`,
  );
}
