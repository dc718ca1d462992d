// A reader's own plan as a bet file. The bankroll stays out of it, since a site publishes its bet files.

/** @param {string} text a TOML string may not hold a control character */
const quoted = (text) => JSON.stringify(text.replace(/[\p{Cc}\p{Cs}\p{Cf}]/gu, " ").trim() || "My plan");

/** @type {(isSo: unknown, ...lines: string[]) => string[]} */
const only = (isSo, ...lines) => (isSo ? lines : []);

/** @param {import("./plan.js").OwnPlan} own */
export function betFile({ terms, typed, game, plan, ramp, written }) {
  const steps = ramp.map(
    ({ count, dollars, spots }) => `${count ?? "below"} = "${spots > 1 ? `${spots}x` : ""}$${dollars}"`,
  );
  return [
    "format = 1",
    `name = ${quoted(plan.name)}`,
    'game = "blackjack"',
    'wager = "main"',
    "\n[shoe]",
    `decks = ${game.decks}`,
    game.rounds ? `rounds = ${game.rounds}` : `cards_behind_cut = ${game.cardsBehindCut}`,
    "\n[rules]",
    `seats = ${game.seats}`,
    `blackjack_pays = "${typed.pays}"`,
    ...Object.entries(terms.rules).flatMap(([name, choices]) => choices[typed[name]]),
    "\n[[plan]]",
    `name = ${quoted(plan.name)}`,
    `count = "${plan.count}"`,
    ...only(plan.depthStep, `depth = "${typed.depth}"`),
    `rounding = "${plan.rounding}"`,
    ...only(plan.aceWeight, 'side_count = "aces"'),
    `ramp = { ${steps.join(", ")} }`,
    ...only(plan.leaveBelow !== null, `leave_below = ${plan.leaveBelow}`, `rounds_lost = ${plan.roundsLost}`),
    ...only(written.length, "indices = [", ...written.map((index) => `  "${index}",`), "]"),
    "\n[scenario]",
    `rounds_per_hour = ${Number(typed.pace)}\n`,
  ].join("\n");
}
