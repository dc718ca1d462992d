// Puts a reader's indices into the chart of an ordinary game. The tests hold this to blackjack/plans/charts.py.

import { FLAGS, playOf, PLAYS, SPLIT } from "../blackjack/rules.js";
import { percent } from "../format.js";
import { Fault, handOf, written } from "./typed.js";

/** @import {Cell, Index, Play} from "./typed.js" */

/**
 * A chart by row and column, as site/own_plan.py gives it.
 * @typedef {object} Cells
 * @property {string[]} rows such as "16", "soft 19" and "8,8"
 * @property {number[]} ofItsTotal for each row, the one that it goes by when it is not split
 * @property {number[][]} flags
 * @property {number[][]} allowed to some hand of that cell
 * @property {Partial<Record<Play, number>>[][]} evs for a fresh shoe
 */
/** @typedef {import("../blackjack/strategy.js").Game & {cells: Cells}} Game */

const OWN_ROW = 256; // a pair that is not split has a play of its own
const DRAWS = SPLIT - 1;
// blackjack/plans/written_indices.py has the same check. The first is higher here, since these EVs are of two cards
// alone, which in one deck would refuse standing on 16 against a ten.
const [COSTLY, COSTLY_A_STEP_AWAY] = [0.04, 0.08];

/** @type {(index: Index, count: number) => boolean} */
const isMet = (index, count) => (index.atLeast ? count >= index.count : count <= index.count);

/** @type {(flags: number) => Play} */
const playIn = (flags) => /** @type {Play} */ (PLAYS[playOf(flags & 255)]);

/** @type {(own: number, ofTotal: number) => number} */
const ofAPair = (own, ofTotal) => (own & OWN_ROW ? own : own & SPLIT ? own | (ofTotal & DRAWS) : ofTotal);

/** @type {(game: Game, cell: Cell) => [row: number, column: number]} */
const placeOf = ({ cells, rules }, cell) => [cells.rows.indexOf(handOf(cell)), rules.columns.indexOf(cell.up)];

/** @type {(game: Game, chart: number[][], cell: Cell) => number} */
function flagsAt(game, chart, cell) {
  const [row, column] = placeOf(game, cell);
  return ofAPair(chart[row][column], chart[game.cells.ofItsTotal[row]][column]);
}

/**
 * Returns what is done where the index is not met, for one that does not say.
 * @param {Game} game
 * @param {Cell} cell
 * @param {Play} play
 * @returns {Play}
 */
function usualInstead(game, cell, play) {
  const flags = flagsAt(game, game.cells.flags, cell) & ~FLAGS.surrender;
  if (play !== playIn(flags)) return playIn(flags);
  return play === "hit" ? "stand" : play === "stand" ? "hit" : playIn(flags & (FLAGS[play] - 1));
}

/**
 * Returns the index with its `else`, if the rules allow it and it has no slip of a sign or a count.
 * @param {Game} game
 * @param {Index} index
 * @param {number} neutral the count of a shoe that is as rich as a fresh one
 * @returns {Index}
 */
function completed(game, index, neutral) {
  const { cell, play } = index;
  if (!cell || play === "insurance") {
    if (index.instead || !isMet(index, neutral)) return { ...index, instead: "decline" };
    throw new Fault(
      `“${written(index)}” would insure at a count of ${neutral}. Check its count and its sign. If you mean it, add “else decline”.`,
    );
  }
  const [row, column] = placeOf(game, cell);
  const instead = /** @type {Play} */ (index.instead ?? usualInstead(game, cell, play));
  const barred = [play, instead].find(
    (each) => each !== "stand" && each !== "hit" && !(game.cells.allowed[row][column] & FLAGS[each]),
  );
  if (barred) throw new Fault(`“${written(index)}” cannot be played, as these rules do not let that hand ${barred}.`);

  const [evs, flags] = [game.cells.evs[row][column], flagsAt(game, game.cells.flags, cell)];
  const [made, usual] = [
    isMet(index, neutral) ? play : instead,
    playIn(play === "surrender" ? flags : flags & ~FLAGS.surrender),
  ];
  const cost = (evs[usual] ?? 0) - (evs[made] ?? evs[usual] ?? 0);
  const isAStepAway = !isMet(index, neutral) && Math.abs(index.count - neutral) <= 1;
  if (!index.instead && cost > (isAStepAway ? COSTLY_A_STEP_AWAY : COSTLY))
    throw new Fault(
      `“${written(index)}” would ${made} at a count of ${neutral}, which costs ${percent(cost)} of the bet each time. Check its count and its sign. If you mean it, add “else ${instead}”.`,
    );
  return { ...index, instead };
}

/**
 * Surrender is settled first, so an index between it and another play is played as two.
 * @param {Game} game
 * @param {Index} index with its `else`
 * @returns {Index[]}
 */
function partsOf(game, index) {
  const { cell, play, atLeast, count, instead } = index;
  if (!cell || ![play, instead].includes("surrender")) return [index];
  const other = { cell, play: /** @type {Play} */ (instead), atLeast: !atLeast, count: count + (atLeast ? -1 : 1) };
  const usual = playIn(flagsAt(game, game.cells.flags, cell) & ~FLAGS.surrender);
  return [index, other].filter((each) => each.play !== usual).map((each) => ({ ...each, instead: null }));
}

/**
 * @param {Game} game
 * @param {Index[]} parts in the order that they apply
 * @param {number} count
 * @returns {number[]} flags by column and state
 */
function chartAt(game, parts, count) {
  const chart = game.cells.flags.map((row) => [...row]);
  /** @type {(cell: Cell, play: Play, isMade?: boolean) => void} */
  function apply(cell, play, isMade = true) {
    const [[row, column], was] = [placeOf(game, cell), flagsAt(game, chart, cell)];
    if (!isMade && play === "split" && was & SPLIT) chart[row][column] = 0;
    if (!isMade && play !== "surrender") return;
    // A play keeps those below it, for the hands that may not make it.
    const kept = play === "surrender" ? ~FLAGS.surrender : FLAGS.surrender | Math.max(0, FLAGS[play] - 1);
    const flags = (was & kept) | (isMade ? FLAGS[play] : 0);
    chart[row][column] = cell.kind === "pair" && !(flags & SPLIT) ? flags | OWN_ROW : flags;
  }
  for (const index of parts) {
    const [{ cell, play, instead }, met] = [index, isMet(index, count)];
    if (!cell || play === "insurance" || instead === "decline") continue;
    if (instead && (!met || (play === "double" && cell.kind !== "pair"))) apply(cell, instead);
    if (met || !instead) apply(cell, play, met);
  }
  const [{ row, pairRow }, { allowed, stops }] = [game.chart, game.rules.player];
  return game.rules.columns.flatMap((_, column) =>
    row.map((own, state) =>
      stops[state] ? 0 : ofAPair(chart[pairRow[state]]?.[column] ?? 0, chart[own][column]) & allowed[state][column],
    ),
  );
}

/**
 * Returns the indices as a bet file must have them to mean the same, as a card lists them, and as a plan plays them.
 * @param {Game} game
 * @param {Index[]} typed
 * @param {number} neutral
 */
export function withIndices(game, typed, neutral) {
  /** @param {Index} index a pair that is not split follows any index of its total, and no `else` could say that */
  const totalFollowed = ({ cell, play, instead }) => {
    const total =
      cell && play === "split" && !instead && game.cells.rows[game.cells.ofItsTotal[placeOf(game, cell)[0]]];
    const has = typed.some(
      (each) => each.play !== "surrender" && each.cell && each.cell.up === cell?.up && handOf(each.cell) === total,
    );
    return has ? `as ${total}` : null;
  };
  const whole = typed.map((index) => ({
    ...completed(game, index, neutral),
    ...(totalFollowed(index) && { instead: null }),
  }));
  /** @type {Map<string, Index>} */
  const settled = new Map();
  const parts = whole.flatMap((index, place) =>
    partsOf(game, index).map((part) => {
      for (const choice of [index, part].map(({ cell, play }) =>
        JSON.stringify([cell, play.replace("stand", "hit")]),
      )) {
        const rival = settled.get(choice) ?? typed[place];
        if (rival !== typed[place])
          throw new Fault(`“${written(typed[place])}” settles the same choice as “${written(rival)}”. Keep one.`);
        settled.set(choice, rival);
      }
      return part;
    }),
  );
  if (!parts.length) return { whole, listed: [], indices: null };

  /** @param {Index} index a pair that is not split goes by its total, so totals come first */
  const order = ({ cell, play }) => (cell?.kind === "pair" ? 10 : 0) + Object.keys(FLAGS).indexOf(play);
  parts.sort((one, other) => order(one) - order(other));
  const counts = parts.map(({ count }) => Math.trunc(count));
  const [lowest, insurance] = [Math.min(...counts) - 1, parts.find(({ cell }) => !cell)];
  let before = chartAt(game, [], 0);
  const steps = Array.from({ length: Math.max(...counts) + 2 - lowest }, (_, step) => {
    const [was, now] = [before, (before = chartAt(game, parts, lowest + step))];
    return Object.fromEntries([...now.entries()].filter(([place, flags]) => flags !== was[place]));
  });
  const listed = parts.map((part) => ({
    ...part,
    instead:
      part.instead ??
      totalFollowed(part) ??
      (part.cell && part.play !== "surrender" ? usualInstead(game, part.cell, /** @type {Play} */ (part.play)) : null),
  }));
  return {
    whole,
    listed,
    indices: { lowest, steps, insurance: insurance ? { at_least: insurance.atLeast, count: insurance.count } : null },
  };
}
