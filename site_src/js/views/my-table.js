// Keeps the reader's settings between visits, and in the address so that a link carries them. The bankroll is private.
// A table that came in a link holds for that tab, and leaves the reader's own as it was.

import { forEveryGame, isPrivate, placed, readable } from "../core/my-table.js";
import { changeAddress } from "./address.js";
import { keep, recall } from "./storage.js";

/** @import {Settings, Typed} from "../core/my-table.js" */
/** @import {Results} from "../core/results.js" */

/** @typedef {{name: string, page: string, typed: Typed, edit: import("./sources.js").Edit | null, measured?: {mean: number, error: number, square: number}}} SavedTable its page is from the folder of bets, and a reader's own plan keeps what was measured of it */

const KEY = "betverdict.my-table";
const FORMAT = 2;

/**
 * Format 1 had one table for all games.
 * @returns {{settings: Record<string, string>, saved: SavedTable[]}}
 */
function stored() {
  const kept = { ...recall(KEY) };
  const saved = Array.isArray(kept.saved)
    ? kept.saved.filter((/** @type {any} */ each) => typeof each?.name === "string" && typeof each.page === "string")
    : [];
  return { settings: readable(kept.format === FORMAT ? { ...kept.settings } : forEveryGame(readable(kept))), saved };
}

/** @param {Partial<ReturnType<typeof stored>>} changes */
function store(changes) {
  const all = { ...stored(), ...changes };
  return keep(KEY, Object.keys(all.settings).length || all.saved.length ? { format: FORMAT, ...all } : null);
}

/** @returns {Settings | undefined} */
const ofThisTab = () => recall(KEY, "sessionStorage")?.settings;

/** @type {(settings: Settings, places: string[]) => boolean} */
function differsFromMine(settings, places) {
  const [theirs, own] = [readable(settings), stored().settings];
  return places.some((place) => theirs[place] !== own[place]);
}

/** @param {Settings} settings */
function keepForThisTab(settings) {
  const differs = differsFromMine(settings, Object.keys({ ...settings, ...stored().settings }));
  keep(KEY, differs ? { format: FORMAT, settings: readable(settings) } : null, "sessionStorage");
}

class MyTable {
  /** @type {Settings} with whatever a link got wrong, so that a field can say so */
  settings = readable(ofThisTab() ?? stored().settings);
  /** @type {Record<string, string>} the places that bear on this page, by their names in its address */
  #inView = {};
  /** @type {((isTyped: boolean) => void)[]} */
  #followers = [];

  constructor() {
    const reload = () => this.#use(readable(ofThisTab() ?? stored().settings));
    addEventListener("pageshow", ({ persisted }) => persisted && reload());
    addEventListener("storage", ({ key }) => key === KEY && reload());
  }

  /** @param {(isTyped: boolean) => void} follower is told whether a field of this page made the change */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * @param {Record<string, string>} inView
   * @param {(typed: Typed) => Settings} placesOf what an address says
   */
  readAddress(inView, placesOf) {
    this.#inView = inView;
    // What we wrote in the address may be out of date by the time that Back returns to it.
    const linked = placesOf(Object.fromEntries(new URLSearchParams(history.state?.isOurs ? "" : location.search)));
    if (!Object.keys(linked).length) return this.#use(this.settings);
    // A link speaks only for the settings that bear on its page, and it has no bankroll of ours.
    const others = Object.entries(stored().settings).filter(
      ([place]) => isPrivate(place) || !this.#places.includes(place),
    );
    keepForThisTab({ ...Object.fromEntries(others), ...linked });
    this.#use({ ...Object.fromEntries(others), ...linked });
  }

  /** @param {Pick<Results, "places" | "size">} bet the one that this page is about */
  readAddressOf(bet) {
    this.readAddress(bet.places, (typed) => placed(typed, bet));
  }

  get #places() {
    return Object.values(this.#inView);
  }

  /** @param {Settings} settings */
  #use(settings, isTyped = false) {
    this.settings = settings;
    const [known, otherSpellings] = [
      readable(settings),
      ["stake", "main", "unit", "cut", "dealt", "pace", "bankroll"].map((name) => [name, null]),
    ];
    const shared = Object.entries(this.#inView).map(([name, place]) => [
      name,
      (!isPrivate(place) && known[place]) || null,
    ]);
    if (shared.length && (Object.keys(settings).length || history.state?.isOurs))
      changeAddress(Object.fromEntries([...otherSpellings, ...shared]));
    for (const follower of this.#followers) follower(isTyped);
  }

  /**
   * @param {Pick<Results, "places">} bet
   * @returns {Typed}
   */
  typedFor({ places }) {
    return Object.fromEntries(Object.entries(places).map(([name, place]) => [name, this.settings[place]]));
  }

  /** To anything that could move a verdict. */
  get isSet() {
    return Object.keys(readable(this.settings)).some((place) => !isPrivate(place));
  }

  get isFromALink() {
    return ofThisTab() !== undefined && differsFromMine(this.settings, this.#places);
  }

  /**
   * The reader's other settings stay as they are, whatever a link has put in their place.
   * @param {Settings} [changes] by default, all that is in view. What cannot be read is forgotten
   */
  save(changes, isTyped = Boolean(changes)) {
    const settings = { ...this.settings, ...changes };
    store({
      settings: readable({
        ...stored().settings,
        ...(changes ?? Object.fromEntries(this.#places.map((place) => [place, settings[place]]))),
      }),
    });
    if (ofThisTab()) keepForThisTab(settings);
    this.#use(settings, isTyped);
  }

  /** From a link's table to the reader's own, or from that to the bet's, for the settings in view. The bankroll stays. */
  reset() {
    const changes = this.isFromALink
      ? {}
      : Object.fromEntries(this.#places.filter((place) => !isPrivate(place)).map((place) => [place, ""]));
    this.settings = stored().settings;
    this.save(changes, false);
  }

  get savedTables() {
    return stored().saved;
  }

  /**
   * @param {SavedTable[]} saved
   * @returns {boolean} whether the browser kept them
   */
  keepTables(saved) {
    return store({ saved });
  }

  /**
   * It replaces any of that name and page.
   * @param {SavedTable} table
   * @returns {string} what to tell the reader
   */
  keepTable(table) {
    const before = this.savedTables;
    const others = before.filter(({ name, page }) => name !== table.name || page !== table.page);
    if (!this.keepTables([...others, table]))
      return "The table was not saved, because this browser does not let the site store anything.";
    return `“${table.name}” is saved${others.length < before.length ? ", in place of the table that had that name" : ""}.`;
  }
}

export const mine = new MyTable();
