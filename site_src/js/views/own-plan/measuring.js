// Keeps a worker measuring a plan until it is stopped, or until the figures are as fine as they need be.

import { startWorker } from "../table/dealing-worker.js";

/** @import {Measured} from "../../core/blackjack/measurement.js" */

const ROUNDS_A_TURN = 250_000;
const MOST_ROUNDS = 60e6;
const FINE_ENOUGH = 0.005; // the win's error, as a share of it
const SEED = 1; // so that a link shows everyone the same figures

export class Measuring {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Measured | null} */
  measured = null;
  isRunning = false;
  fault = "";
  #isBusy = false;
  #isAskedForMore = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {import("../../core/own-plan/plan.js").OwnPlan | null} own */
  start(own) {
    this.#worker?.terminate();
    [this.measured, this.isRunning, this.#isBusy, this.#isAskedForMore, this.fault] = [null, false, false, false, ""];
    if (!own) return;
    this.#worker = startWorker(
      (measured) => this.#receive(measured),
      (fault) => {
        Object.assign(this, { fault, isRunning: false }).redraw();
      },
    );
    this.#worker.postMessage({ job: "measure", game: own.game, plan: own.plan, seed: SEED });
    this.#run();
  }

  stop() {
    this.isRunning = false;
  }

  /** Once it has been asked for more, only the reader stops it. */
  goOn() {
    this.#isAskedForMore = true;
    this.#run();
  }

  #run() {
    if (!this.#isBusy) this.#worker?.postMessage({ job: "run", hands: ROUNDS_A_TURN });
    this.isRunning = this.#isBusy = true;
  }

  /** @param {Measured} measured */
  #receive(measured) {
    this.#isBusy = false;
    if (!this.isRunning) return;
    this.measured = measured;
    const isEnough = measured.rounds >= MOST_ROUNDS || measured.error <= FINE_ENOUGH * Math.abs(measured.mean);
    if (isEnough && !this.#isAskedForMore) this.stop();
    else this.#run();
    this.redraw();
  }
}
