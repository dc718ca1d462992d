// One answer for one casino table. The tests hold this to verdict/answer.py, which explains each field.

import { bankrollNeeded, labelOf, times, winnings, wins, worse } from "./money.js";
import { strategyOfAPlan } from "./plans.js";
import { roundAt } from "./streams.js";

/** @import {Estimate} from "./format.js" */
/** @import {Winnings} from "./money.js" */
/** @import {Table} from "./my-table.js" */
/** @import {Results, Round, Strategy} from "./results.js" */

/**
 * @typedef {object} Answer
 * @property {string} label
 * @property {"count" | "adds" | "computer" | "plan"} whose
 * @property {boolean} wins
 * @property {string[]} reasons
 * @property {Estimate} perHour
 * @property {Estimate} ceiling
 * @property {number} merit
 * @property {number} trigger
 * @property {number} steadiest
 * @property {Strategy} [strategy] of a count or a plan that wins, as are those below
 * @property {Estimate} [mostMoneyPerHour]
 * @property {number} [betFrequency]
 * @property {number} [capture]
 * @property {Estimate} [n0]
 * @property {Estimate} [score]
 * @property {Estimate} [bankroll]
 * @property {number} [ruin]
 */

/** @type {(isSo: unknown, ...reasons: string[]) => string[]} */
const only = (isSo, ...reasons) => (isSo ? reasons : []);

/**
 * Chosen on the fitting shoes, as in verdict/triggers.py.
 * @param {Results} results
 * @param {Table} table
 */
function steadiestOf({ triggers, mainGame, rules }, table) {
  const cut = Math.min(
    ...Object.keys(triggers[0].fitted)
      .map(Number)
      .filter((each) => each >= table.cut),
  );
  const n0s = triggers.map(({ fitted }) => {
    const result = winnings(fitted[cut] ?? [], mainGame, table);
    return 100 * worse(result).value >= rules.leastWin ? (result.n0?.value ?? 0) : Infinity;
  });
  return n0s.indexOf(Math.min(...n0s));
}

/**
 * Of a strategy that wins.
 * @param {Results} results
 * @param {Table} table
 * @param {Strategy} strategy
 * @param {string} label
 */
function longRun({ mainGame, rules }, table, strategy, label) {
  const { perHour, n0, score } = winnings(roundAt(strategy, table.cut), mainGame, table);
  const won = { wins: true, perHour, strategy, reasons: only(n0, label === "marginal" ? "slowly" : "soon") };
  if (!(n0 && score)) return won;
  const bankroll = bankrollNeeded(strategy, mainGame, table, rules.riskOfRuin);
  return {
    ...won,
    n0,
    score,
    bankroll,
    merit: score.value,
    ruin: table.bankroll === null ? undefined : rules.riskOfRuin ** (table.bankroll / bankroll.value),
  };
}

/**
 * @param {Results} results
 * @param {Table} table
 * @param {string} label
 * @param {Winnings} count
 * @param {Winnings} oracle
 */
function whyNoCountWins({ grounds }, table, label, count, oracle) {
  if (label === "not known")
    return [grounds.isBlind ? "blind" : table.cut < grounds.leastCutCovered ? "too deep" : "in doubt"];
  if (label === "computer-only") return ["computer", count.gross.value ? "count falls short" : "no count"];
  return [!oracle.gross.value ? "never" : oracle.net.value <= oracle.gross.value ? "too slight" : "too slight alone"];
}

/**
 * @param {Results} results
 * @param {Table} table
 * @param {number} place
 * @param {Estimate} ceiling
 * @returns {Answer}
 */
function ofAPlan(results, table, place, ceiling) {
  const [strategy, isBlind] = [
    strategyOfAPlan(results.plans[place], table),
    table.cut < results.grounds.leastCutCovered,
  ];
  const result = winnings(roundAt(strategy, table.cut), results.mainGame, table);
  const label = labelOf(results.rules, result, result, result, isBlind);
  const found = {
    label,
    whose: /** @type {const} */ ("plan"),
    wins: false,
    perHour: result.perHour,
    ceiling,
    merit: 100 * result.net.value,
    trigger: 0,
    steadiest: 0,
  };
  if (!wins(results.rules, result))
    return { ...found, reasons: ["plan", ...only(result.net.value > 0, "unsure"), ...only(isBlind, "too deep")] };
  const won = longRun(results, table, strategy, label);
  return { ...found, ...won, reasons: ["plan", ...won.reasons] };
}

/**
 * @param {Results} results
 * @param {Table} table
 * @returns {Answer}
 */
export function answer(results, table) {
  const { triggers, grounds, rules } = results;
  /** @param {Strategy} strategy */
  const at = (strategy, stakes = table) => winnings(roundAt(strategy, table.cut), results.mainGame, stakes);
  const oracle = at(results.oracle);
  const ceiling = times(oracle.gross, 100);
  if (table.plan !== null) return ofAPlan(results, table, table.plan, ceiling);

  const chosen = steadiestOf(results, table);
  const [own, steady, good] = [at(triggers[0]), at(triggers[chosen]), only(grounds.needsNoCount, "good")];
  const label = grounds.needsNoCount
    ? "beatable"
    : labelOf(rules, own, steady, oracle, grounds.isBlind || table.cut < grounds.leastCutCovered);
  const found = {
    label,
    wins: false,
    ceiling,
    merit: 100 * oracle.net.value,
    trigger: 0,
    steadiest: 0,
    mostMoneyPerHour: own.perHour,
  };
  if (wins(rules, own)) {
    const steadiest = steady.net.value > 0 ? chosen : 0;
    const trigger = table.mostMoney ? 0 : steadiest;
    const [won, { gross, frequency }] = [longRun(results, table, triggers[trigger], label), at(triggers[trigger])];
    const reasons = [
      ...good,
      "wins",
      ...won.reasons,
      ...only(steadiest, trigger ? "least risk" : "most money"),
      ...only(own.perHour.value > won.perHour.value, "more money"),
    ];
    const capture = oracle.gross.value > 0 ? gross.value / oracle.gross.value : undefined;
    return { ...found, ...won, whose: "count", reasons, trigger, steadiest, betFrequency: frequency, capture };
  }
  if (grounds.needsNoCount) {
    const { perHour } = at(triggers[0], { ...table, main: 0 });
    return {
      ...found,
      whose: "adds",
      perHour,
      reasons: [...good, ...only(table.main > 0 && perHour.value > 0, "adds")],
    };
  }
  return {
    ...found,
    whose: "computer",
    perHour: times(worse(oracle), table.stake * table.pace),
    reasons: whyNoCountWins(results, table, label, own, oracle),
  };
}

/**
 * The label that an error in every win could have given instead, if there is one.
 * @param {Results} results
 * @param {Table} table
 */
export function closeTo(results, table) {
  const labels = [-1, 1].map((side) => {
    /** @type {<Each extends Strategy>(strategy: Each) => Each} */
    const moved = (strategy) => {
      const [mean = 0, error = 0, ...rest] = roundAt(strategy, table.cut);
      return {
        ...strategy,
        cuts: {
          [table.cut]: /** @type {Round} */ ([mean + side * results.rules.closeCallErrors * error, error, ...rest]),
        },
      };
    };
    return answer({ ...results, oracle: moved(results.oracle), triggers: results.triggers.map(moved) }, table).label;
  });
  return labels.find((label) => label !== answer(results, table).label && label !== "not known");
}
