// The browser's estimate of every side bet of a built site, beside the build's own verdict.
// Usage: node benchmarks/estimates.js [public]

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inflateSync } from "node:zlib";

import { answer } from "../site_src/js/core/answer.js";
import { titleOf } from "../site_src/js/core/estimate/card.js";
import { estimate, survey } from "../site_src/js/core/estimate/estimate.js";
import { asResults } from "../site_src/js/core/estimate/results.js";
import { tableAt } from "../site_src/js/core/my-table.js";
import { unpacked } from "../site_src/js/core/results.js";

const bets = join(process.argv[2] ?? "public", "bets");
const read = (path) => readFileSync(path, "utf8");
const dataAt = (path) => JSON.parse(inflateSync(readFileSync(path)).toString());
const timed = (work) => {
  const start = performance.now();
  return [work(), (performance.now() - start) / 1000];
};

function compared(address) {
  const [folder, page] = [join(bets, dirname(address)), read(join(bets, address))];
  const data = (name) => JSON.parse(new RegExp(`id="${name}-data">(.*?)</script>`).exec(page)?.[1] ?? "null");
  if (!data("estimate")?.decks) return [];
  const [
    { table, search },
    { edge },
    {
      oracleLink,
      pays: [pays],
    },
  ] = ["estimate", "verdict", "counting"].map(data);
  const oracle = { ...dataAt(join(folder, decodeURIComponent(oracleLink.split("?")[0])))[0], pays };
  const results = unpacked(dataAt(join(folder, "results.bin")));
  const [surveyed, first] = timed(() => survey(oracle, table));
  const [found, further] = timed(() => estimate(surveyed, pays, search));
  const [ours, built] = [asResults(results, table.cut, found, edge), results].map((each) =>
    answer(each, tableAt(results, {})),
  );
  const [own, theirs] = [found.tried[0]?.reported[0], results.triggers[0].cuts[table.cut][0]];
  const row = {
    bet: dirname(address),
    ceiling: built.ceiling.value,
    ratio: ours.ceiling.value / built.ceiling.value,
    errors: (ours.ceiling.value - built.ceiling.value) / Math.hypot(ours.ceiling.error, built.ceiling.error) || 0,
    error: ours.ceiling.error / built.ceiling.value,
    count: found.statistic ? titleOf(found.statistic) : "none",
    share: built.wins ? (own ?? 0) / ours.ceiling.value / (theirs / built.ceiling.value) : null,
    labels: ours.label === built.label ? "" : `${ours.label}, for ${built.label}`,
    first: first + further,
    further,
  };
  console.log(
    Object.values(row)
      .map((each) => (typeof each === "number" ? each.toFixed(3) : (each ?? "")))
      .join("\t"),
  );
  return [row];
}

console.log(
  "bet\tceiling\testimate over it\tgap in errors\terror\tcount\tcapture over the build's\tlabels\tseconds\tfor a further pay",
);
const rows = readdirSync(bets, { recursive: true })
  .filter((name) => name.endsWith("index.html"))
  .sort()
  .flatMap(compared);
const sorted = (some, key) => some.map((row) => row[key]).sort((a, b) => a - b);
const summary = (values) =>
  `least ${values[0].toFixed(2)}, median ${values[values.length >> 1].toFixed(2)}, most ${values.at(-1).toFixed(2)}`;
const measured = rows.filter((row) => row.ceiling >= 0.01);
console.log(`${rows.length} verdicts; the same label on ${rows.filter((row) => !row.labels).length}`);
console.log(
  `Of ${measured.length} ceilings of 0.01 or more, ${measured.filter((row) => Math.abs(row.errors) <= 2).length} are within two errors: ${summary(sorted(measured, "errors"))}`,
);
console.log(
  `Capture over the recommended count's: ${summary(
    sorted(
      rows.filter((row) => row.share !== null),
      "share",
    ),
  )}`,
);
console.log(`Seconds: ${summary(sorted(rows, "first"))}. For a further pay: ${summary(sorted(rows, "further"))}`);
