import { ERRORS_ALLOWED } from "../../core/blackjack/checks.js";
import { anySeed } from "../../core/random.js";
import { fixed } from "../../core/format.js";
import { button, element, enable, find, onPress, pageData, show, tableRow } from "../dom.js";
import { startWorker } from "./dealing-worker.js";

/** @import {Check} from "../../core/blackjack/checks.js" */

/** @param {HTMLElement} tool */
export function checksTool(tool) {
  const [go, rows] = [button(tool, "go"), find(tool, "tbody")];
  show(tool, { errors: String(ERRORS_ALLOWED) });

  onPress(go, () => {
    const [started, seed] = [performance.now(), anySeed()];
    /** @type {Check[]} */
    const checks = [];
    /** @param {string} words */
    function finish(words) {
      worker.terminate();
      enable(go, true);
      show(tool, { words });
    }
    const worker = startWorker((/** @type {Check | null} */ check) => {
      if (!check)
        return finish(
          `${checks.filter((each) => each.passes).length} of ${checks.length} passed, in ${fixed((performance.now() - started) / 1000, 1)} seconds, with seed ${seed}.`,
        );
      checks.push(check);
      const row = tableRow(
        check.name,
        element("b", check.passes ? "good" : "red", check.passes ? "pass" : "FAIL"),
        fixed(check.exact, 4),
        fixed(check.measured, 4),
      );
      row.cells[3].append(element("small", "", `± ${fixed(check.tolerance, 4)}`));
      row.cells[0].append(element("small", "", `${fixed(check.trials)} trials`));
      rows.append(row);
    }, finish);
    enable(go, false);
    rows.replaceChildren();
    find(tool, "figure").hidden = false;
    show(tool, { words: "Dealing…" });
    worker.postMessage({ job: "check", game: pageData("game-data"), seed });
  });
}
