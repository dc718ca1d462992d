// The reader's seat and settings, which last through a reload. Each game and plan has a shoe of its own, and all share the chips.

import { accountFrom } from "../../core/blackjack/account.js";
import { Seat } from "../../core/blackjack/seat.js";
import { sizeOf } from "../../core/cards.js";
import { anySeed, Random } from "../../core/random.js";
import { keep, recall } from "../storage.js";

/** @import {PlanData} from "../../core/blackjack/plan.js" */

/** @typedef {import("../../core/blackjack/strategy.js").Game & {id: string, title: string, plans: PlanData[]}} TableGame its first plan is basic strategy */

const [ACCOUNT, SETTINGS, SEATS] = ["betverdict.table", "betverdict.table-settings", "betverdict.table-seats"];

/** @returns {Record<string, Record<string, any>>} by game, and then by plan */
const savedSeats = () => ({ ...recall(SEATS) });

/** @param {any[]} seats */
const stakedAt = (seats) => sizeOf(seats.map((saved) => Number(saved?.onFelt) || 0));

/** Returns the address of the game at which the reader last sat. */
export const lastGame = () => recall(SETTINGS)?.game;

export class Sitting {
  /**
   * @param {TableGame} game
   * @param {PlanData} [linked]
   */
  constructor(game, linked) {
    this.game = game;
    /** @type {{bet?: string, showsCount?: boolean, plan?: string, game?: string}} */
    this.settings = { ...recall(SETTINGS) };
    const unfinished = game.plans.find(({ name }) => savedSeats()[game.id]?.[name]?.onFelt);
    /** @type {Seat} */
    this.seat = this.#resumed(
      linked ?? unfinished ?? game.plans.find(({ name }) => name === this.settings.plan) ?? game.plans[0],
    );
    this.set({ game: game.id, ...(linked && { plan: linked.name }) });
  }

  /**
   * @param {PlanData} plan
   * @param {Seat["account"]} account
   */
  #newSeat(plan, account) {
    return new Seat(this.game, plan, account, new Random(anySeed()));
  }

  /** @param {PlanData} plan */
  #resumed(plan) {
    const [account, here] = [accountFrom(recall(ACCOUNT)), { ...savedSeats()[this.game.id] }];
    const [saved, seat] = [here[plan.name], this.#newSeat(plan, account)];
    const isResumed =
      Boolean(saved?.cards?.length && saved.stakes?.sideBets && saved.choices?.every) && seat.resume(saved);
    // Stakes come back where the site has since changed the game or dropped the plan.
    account.chips += stakedAt([
      isResumed ? null : saved,
      ...Object.keys(here)
        .filter((name) => !this.#offers(name))
        .map((name) => here[name]),
    ]);
    return isResumed ? seat : this.#newSeat(plan, account);
  }

  /** @param {string} plan */
  #offers(plan) {
    return this.game.plans.some(({ name }) => name === plan);
  }

  /** In unfinished rounds of other games and plans. */
  get stakedElsewhere() {
    return stakedAt(Object.values(savedSeats()).flatMap((seats) => Object.values(seats ?? {}))) - this.seat.onFelt;
  }

  /** @param {() => void} redraw for when another tab has played */
  follow(redraw) {
    const resume = () => {
      this.seat = this.#resumed(this.seat.plan);
      redraw();
    };
    addEventListener("storage", ({ key }) => (key === SEATS || key === ACCOUNT) && resume());
    addEventListener("pageshow", ({ persisted }) => persisted && resume());
  }

  /**
   * With a new shoe, unless a round of that plan is unfinished.
   * @param {PlanData} plan
   */
  sitDown(plan = this.seat.plan) {
    const { account } = this.seat;
    this.save();
    this.seat = savedSeats()[this.game.id]?.[plan.name]?.onFelt ? this.#resumed(plan) : this.#newSeat(plan, account);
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
    const seats = savedSeats();
    const others = Object.entries(seats[this.game.id] ?? {}).filter(([name]) => this.#offers(name));
    keep(SEATS, { ...seats, [this.game.id]: { ...Object.fromEntries(others), [plan.name]: saved } });
  }
}
