// Puts questions to the worker, one at a time. Those that the reader has typed past are never asked.

/** @typedef {import("../core/estimate/estimate.js").Estimated & {chances: number[]}} Answer */

/**
 * @template Question
 * @param {(question: Question, answer: Answer | null) => void} receive for the latest question; null if it failed
 * @returns {(question: Question | null) => void} null withdraws the last
 */
export function estimator(receive) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Question | null} */
  let asked = null;
  /** @type {Question | null} */
  let latest = null;

  function askNext() {
    if (asked || !latest) return;
    worker ??= Object.assign(new Worker(new URL("../estimate-worker.js", import.meta.url), { type: "module" }), {
      onmessage: (/** @type {MessageEvent} */ { data }) => settle(data),
      onerror() {
        worker = undefined;
        settle(null);
      },
    });
    worker.postMessage((asked = latest));
  }

  /** @param {Answer | null} answer */
  function settle(answer) {
    const isLatest = asked === latest;
    asked = null;
    if (isLatest && latest) receive(latest, answer);
    else askNext();
  }

  return (question) => {
    latest = question;
    askNext();
  };
}
