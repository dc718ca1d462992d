// The reader's saved tables side by side, best first, and the trip sheet with their count cards.

import { chance, NO_FIGURE } from "../core/format.js";
import { button, find, findAll, show } from "./dom.js";
import { mine } from "./my-table.js";
import { showAnswer } from "./show-answer.js";
import { byRank, editedSource, foundAt, pageAt, sourceIn } from "./sources.js";

/** @import {SavedTable} from "./my-table.js" */

/** @param {SavedTable} saved */
const pageOf = ({ page }) =>
  new URL(`./${page.split("/").map(encodeURIComponent).join("/")}index.html`, location.href).href;

/** @param {SavedTable} saved */
async function answerFor(saved) {
  const [url, typed] = [pageOf(saved), { ...saved.typed, bankroll: mine.settings.bankroll }];
  if (saved.measured) return (await import("./own-plan/saved.js")).answerForAPlan(url, saved.typed, saved.measured);
  const built = await sourceIn(await pageAt(url), url);
  if (saved.edit && saved.edit.pays.length !== built.counting.pays[0].length)
    throw new Error("The bet has other outcomes now");
  const source = saved.edit ? await editedSource(built, typed, saved.edit) : built;
  const found = foundAt(source.results, typed);
  if (found.table.plan === null) return { ...found, source, cards: source.cards(found.answer) };
  // A plan's whole card, with its chart, is on the page of cards.
  const page = await pageAt(new URL("cards.html", url).href);
  return {
    ...found,
    source,
    cards: [document.importNode(find(page, `#plan-${found.table.plan + 1} .count-card`), true)],
  };
}

/** @param {HTMLElement} tool */
export async function savedTables(tool) {
  /** @param {string} id of a template */
  const copyOf = (id) =>
    /** @type {HTMLElement} */ (
      find(document, `#${id}`, HTMLTemplateElement).content.firstElementChild?.cloneNode(true)
    );
  let drawn = Promise.resolve();

  /** @type {(saved: SavedTable, found: Awaited<ReturnType<typeof answerFor>> | null) => HTMLElement[]} */
  function rowAndSheet(saved, found) {
    const parts = [
      copyOf(found ? "saved-row" : "lost-row"),
      ...(found?.answer.wins || found?.answer.whose === "adds" ? [copyOf("saved-sheet")] : []),
    ];
    for (const part of parts) {
      show(part, { name: saved.name });
      if (!found) continue;
      const { source, answer, cards } = found;
      for (const place of findAll(part, "[data-cards]")) place.replaceChildren(...cards);
      showAnswer(part, found, Boolean(saved.edit));
      show(part, {
        bet:
          saved.name.startsWith(source.name) && saved.name.includes(source.shoe)
            ? ""
            : `${source.name}, ${source.shoe}`,
        pays: saved.edit
          ? `${saved.edit.words}${"countTables" in source ? " (an estimate)" : ""}`
          : (source.results.plans[found.table.plan ?? 0]?.method ?? ""),
        ruin: answer.ruin === undefined ? NO_FIGURE : chance(answer.ruin),
      });
    }
    find(parts[0], "a", HTMLAnchorElement).href =
      `${pageOf(saved)}?${new URLSearchParams(/** @type {Record<string, string>} */ (saved.typed))}`;
    const remove = Object.assign(button(parts[0], "remove"), { ariaLabel: `Remove ${saved.name}` });
    remove.addEventListener("click", () => {
      mine.keepTables(mine.savedTables.filter((each) => each.name !== saved.name || each.page !== saved.page));
      redraw().then(() => find(tool, '[role="status"]').focus());
    });
    return parts;
  }

  async function draw() {
    const all = [];
    for (const saved of mine.savedTables) all.push({ saved, found: await answerFor(saved).catch(() => null) });
    all.sort((a, b) => (a.found && b.found ? byRank(a.found, b.found) : Number(!a.found) - Number(!b.found)));
    const parts = all.map(({ saved, found }) => rowAndSheet(saved, found));
    find(tool, "tbody").replaceChildren(...parts.map(([row]) => row));
    find(document, "#trip-sheet").replaceChildren(...parts.flatMap(([, ...sheet]) => sheet));
    for (const each of findAll(tool, "[data-if-any]")) each.hidden = !all.length;
    for (const each of findAll(tool, "[data-if-none]")) each.hidden = all.length > 0;
    for (const each of findAll(tool, "[data-ruin]"))
      each.hidden = !all.some(({ found }) => found?.answer.ruin !== undefined);
    show(tool, { status: all.length ? `You have ${all.length} saved, the best first.` : "You have no saved tables." });
  }

  const redraw = () => (drawn = drawn.then(draw));
  button(tool, "print").addEventListener("click", () => {
    for (const fold of findAll(document, "#trip-sheet details", HTMLDetailsElement)) fold.open = true;
    print();
  });
  mine.follow(redraw);
  await redraw();
}
