// The one answer that a bet's page shows. Its headline, tiles, card, oracle and drill all follow this.

import { tableAt } from "../core/my-table.js";
import { findAll } from "./dom.js";
import { mine } from "./my-table.js";
import { editedSource, foundAt, once, sourceIn } from "./sources.js";

/** @import {Table} from "../core/my-table.js" */
/** @import {Edit, Found, Source} from "./sources.js" */

/** @typedef {Found & {source: Source, built: Source, edit: Edit | null, hasFailed: boolean}} InUse if the edit failed, the source is the built one */

/** @type {((inUse: InUse) => void)[]} */
const followers = [];
/** @type {(table: Table) => Edit | null} */
let editAt = () => null;
/** @type {InUse | undefined} */
let latest;
let turns = 0;

export const thisVerdict = () => once("this page", () => sourceIn(document, location.href));

/** @param {boolean} isBusy */
const setBusy = (isBusy) => findAll(document, "[data-answer]").forEach((each) => (each.ariaBusy = String(isBusy)));

export async function refresh() {
  const [turn, built] = [++turns, await thisVerdict()];
  const typed = mine.typedFor(built.results);
  const edit = editAt(tableAt(built.results, typed));
  setBusy(Boolean(edit));
  const edited = edit && (await editedSource(built, typed, edit).catch(() => null));
  if (turn !== turns) return;
  const source = edited ?? built;
  const inUse = (latest = {
    ...foundAt(source.results, typed),
    source,
    built,
    edit: source === built ? null : edit,
    hasFailed: Boolean(edit && !edited),
  });
  for (const follower of followers) follower(inUse);
  setBusy(false);
}

/** @param {(inUse: InUse) => void} follower */
export function followTheAnswer(follower) {
  followers.push(follower);
  if (latest) follower(latest);
}

/** @param {typeof editAt} read gives the reader's pays and decks, or null for the page's own */
export function useEdits(read) {
  editAt = read;
}
