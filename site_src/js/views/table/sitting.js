// The reader's seat and settings, which last through a reload. Tabs at one game show the same seat.

import { accountFrom } from "../../core/blackjack/account.js";
import { Seat } from "../../core/blackjack/seat.js";
import { anySeed, Random } from "../../core/random.js";
import { keep, recall } from "../storage.js";

/** @import {PlanData} from "../../core/blackjack/plan.js" */

/** @typedef {import("../../core/blackjack/strategy.js").Game & {id: string, title: string, plans: PlanData[]}} TableGame its first plan is basic strategy */

const [ACCOUNT, SETTINGS, SEATS] = ["betverdict.table", "betverdict.table-settings", "betverdict.table-seats"];

export class Sitting {
  /** @param {TableGame} game */
  constructor(game) {
    this.game = game;
    /** @type {{bet?: string, showsCount?: boolean, plan?: string}} */
    this.settings = { ...recall(SETTINGS) };
    /** @type {Seat} */
    this.seat = this.#resumed();
  }

  /**
   * @param {PlanData} plan
   * @param {Seat["account"]} account
   */
  #newSeat(plan, account) {
    return new Seat(this.game, plan, account, new Random(anySeed()));
  }

  #resumed() {
    const [account, saved] = [accountFrom(recall(ACCOUNT)), recall(SEATS)?.[this.game.id]];
    const plan = this.game.plans.find(({ name }) => name === (saved?.plan ?? this.settings.plan)) ?? this.game.plans[0];
    const seat = this.#newSeat(plan, account);
    if (!(saved?.cards?.length && saved.stakes?.sideBets && saved.choices?.every)) return seat;
    if (seat.resume(saved)) return seat;
    account.chips += Number(saved.onFelt) || 0; // the site has changed this game since
    return this.#newSeat(plan, account);
  }

  /** @param {() => void} redraw for when another tab has played */
  follow(redraw) {
    const resume = () => {
      this.seat = this.#resumed();
      redraw();
    };
    addEventListener("storage", ({ key }) => (key === SEATS || key === ACCOUNT) && resume());
    addEventListener("pageshow", ({ persisted }) => persisted && resume());
  }

  /**
   * With a new shoe.
   * @param {PlanData} plan
   */
  sitDown(plan = this.seat.plan) {
    this.seat = this.#newSeat(plan, this.seat.account);
    this.set({ plan: plan.name });
    this.save();
  }

  /** @param {Sitting["settings"]} changes */
  set(changes) {
    keep(SETTINGS, Object.assign(this.settings, changes));
  }

  save() {
    const { account, plan, saved } = this.seat;
    keep(ACCOUNT, account);
    keep(SEATS, { ...recall(SEATS), [this.game.id]: saved ? { ...saved, plan: plan.name } : undefined });
  }
}
