// The fields of a reader's own plan. The trainer and the saved tables read a plan through them too.

import { linkFor, ownPlan } from "../../core/own-plan/plan.js";
import { fetchData } from "../../data.js";
import { fillFrom, valueOf } from "../address.js";
import { findAll, pageData } from "../dom.js";
import { once, pageAt } from "../sources.js";

/** @import {Games, Terms, Typed} from "../../core/own-plan/plan.js" */

/** @param {Document} page */
export const fieldsIn = (page) =>
  /** @type {import("../address.js").Field[]} */ (
    findAll(page, "#own-plan [data-plan-fields] :is(input, select, textarea)")
  );

/** @type {(page: Document) => Typed} */
export const typedIn = (page) => Object.fromEntries(fieldsIn(page).map((field) => [field.name, valueOf(field)]));

/** @type {(terms: Terms, typed: Typed, base: string) => Promise<Games>} */
export const gamesFor = (terms, typed, base) => once(new URL(linkFor(terms, typed), base).href, fetchData);

/**
 * It fails if the plan cannot be played.
 * @param {string} url of the page that builds plans
 * @param {string} query
 */
export async function planAt(url, query) {
  const page = await pageAt(url);
  fillFrom(fieldsIn(page), query);
  const [terms, typed, isRead] = [
    pageData("own-plan-data", page),
    typedIn(page),
    fieldsIn(page).every((field) => field.validity.valid),
  ];
  if (!isRead) throw new Error("A number is out of its range");
  return ownPlan(terms, await gamesFor(terms, typed, url), typed);
}
