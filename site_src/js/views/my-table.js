// Keeps the reader's table between visits, and in the address so that a link carries it.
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
    if (Object.keys(linked).length) keep(KEY, readable(linked), "sessionStorage");
    this.#load(linked);
    const reload = () => {
      this.#load();
      refill();
    };
    addEventListener("pageshow", ({ persisted }) => persisted && reload());
    addEventListener("storage", ({ key }) => key === KEY && reload());
  }

  /** @param {Typed} linked */
  #load(linked = {}) {
    this.typed = Object.keys(linked).length ? linked : readable(recall(KEY, "sessionStorage") ?? saved());
    if (Object.keys(this.typed).length || history.state?.isOurs) this.#share();
  }

  #share() {
    changeAddress(Object.fromEntries(this.follows.map((name) => [name, this.typed[name] || null])));
  }

  get isSet() {
    return this.follows.some((name) => numberIn(this.typed, name) !== undefined);
  }

  get isFromALink() {
    const own = saved();
    return this.follows.some((name) => numberIn(this.typed, name) !== numberIn(own, name));
  }

  /**
   * Makes the table in view the reader's own.
   * @param {Typed} changes
   */
  save(changes = {}) {
    this.typed = { ...this.typed, ...changes };
    const table = readable(this.typed);
    keep(KEY, Object.keys(table).length ? { format: 1, ...table } : null);
    keep(KEY, null, "sessionStorage");
    this.#share();
  }

  /** From a link's table to the reader's own, or from that to each bet's. */
  reset() {
    this.typed = this.isFromALink ? saved() : {};
    this.save();
  }
}
