// Puts questions to the worker, one at a time. Those that the reader has typed past are never asked.

/** @import {Estimated, Search} from "../core/estimate/estimate.js" */

/** @typedef {{oracleUrl: string, table: import("../core/estimate/depths.js").Table, pays: number[], search: Search}} Question */
/** @typedef {Estimated & {chances: number[]}} Reply */

/** @type {Worker | undefined} */
let worker;
/** @type {{key: string, reply: Promise<Reply>} | undefined} */
let last;

/**
 * @param {Question} question
 * @returns {Promise<Reply>}
 */
const ask = (question) =>
  new Promise((resolve, reject) => {
    worker ??= new Worker(new URL("../estimate-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("The oracle could not be loaded")));
    worker.onerror = () => {
      worker = undefined;
      reject(new Error("The worker could not be loaded"));
    };
    worker.postMessage(question);
  });

/**
 * It fails if another question is put before this one's turn comes.
 * @param {Question} question
 */
export function estimated(question) {
  const key = JSON.stringify(question);
  if (last?.key === key) return last.reply;
  const turn = Promise.allSettled([last?.reply]);
  /** @type {Promise<Reply>} */
  const reply = turn.then(() =>
    last?.reply === reply ? ask(question) : Promise.reject(new Error("Another question came first")),
  );
  reply.catch(() => last?.reply === reply && (last = undefined));
  last = { key, reply };
  return reply;
}
