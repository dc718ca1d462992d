// Keeps the reader's table between visits, and in the address so that a link carries it. The bankroll is private.
// A table that came in a link holds for that tab, and leaves the reader's own as it was.

import { NAMES, numberIn } from "../core/my-table.js";
import { changeAddress } from "./address.js";
import { keep, recall } from "./storage.js";

/** @import {Name, Typed} from "../core/my-table.js" */

const KEY = "betverdict.my-table";

/**
 * @param {Typed} typed
 * @returns {Typed}
 */
const readable = (typed) => Object.fromEntries(NAMES.flatMap((name) => (numberIn(typed, name) === undefined ? [] : [[name, String(typed[name])]])));

const saved = () => readable(recall(KEY) ?? {});

/** @type {(typed: Typed, names?: Name[]) => boolean} */
const isNotMine = (typed, names = NAMES) => names.some((name) => numberIn(typed, name) !== numberIn(saved(), name));

/** @param {Typed} typed */
const keepForThisTab = (typed) => keep(KEY, isNotMine(typed) ? readable(typed) : null, "sessionStorage");

export class MyTable {
  /** @type {Typed} with whatever a link got wrong, so that a field can say so */
  typed = {};

  /**
   * @param {Name[]} follows the settings that bear on this page
   * @param {() => void} refill for when another page has changed them
   */
  constructor(follows, refill) {
    this.follows = follows;
    // What we wrote in the address may be out of date by the time that Back returns to it.
    const query = new URLSearchParams(history.state?.isOurs ? "" : location.search);
    const linked = Object.fromEntries(follows.flatMap((name) => (query.has(name) ? [[name, query.get(name)]] : [])));
    // A link speaks only for the settings that bear on its page, and it has no bankroll of ours.
    const others = Object.entries(saved()).filter(([name]) => name === "bankroll" || !follows.some((each) => each === name));
    const table = Object.keys(linked).length ? { ...Object.fromEntries(others), ...linked } : null;
    if (table) keepForThisTab(table);
    this.#load(table);
    const reload = () => {
      this.#load();
      refill();
    };
    addEventListener("pageshow", ({ persisted }) => persisted && reload());
    addEventListener("storage", ({ key }) => key === KEY && reload());
  }

  /** @param {Typed | null} linked */
  #load(linked = null) {
    this.typed = linked ?? readable(recall(KEY, "sessionStorage") ?? saved());
    if (Object.keys(this.typed).length || history.state?.isOurs) this.#share();
  }

  #share() {
    changeAddress(Object.fromEntries(this.follows.map((name) => [name, (name !== "bankroll" && this.typed[name]) || null])));
  }

  get isSet() {
    return this.follows.some((name) => numberIn(this.typed, name) !== undefined);
  }

  get isFromALink() {
    return recall(KEY, "sessionStorage") !== null && isNotMine(this.typed, this.follows);
  }

  /**
   * The reader's other settings stay as they are, whatever a link has put in their place.
   * @param {Typed} changes by default, all that is in view
   */
  save(changes = Object.fromEntries(this.follows.map((name) => [name, this.typed[name]]))) {
    const [table, wasLinked] = [readable({ ...saved(), ...changes }), recall(KEY, "sessionStorage") !== null];
    this.typed = { ...this.typed, ...changes };
    keep(KEY, Object.keys(table).length ? { format: 1, ...table } : null);
    if (wasLinked) keepForThisTab(this.typed);
    this.#share();
  }

  /** From a link's table to the reader's own, or from that to the bet's, for the settings in view. */
  reset() {
    const changes = this.isFromALink ? {} : Object.fromEntries(this.follows.map((name) => [name, ""]));
    this.typed = saved();
    this.save(changes);
  }
}
