/**
 * @param {(message: any) => void} receive
 * @param {(words: string) => void} fail
 */
export function startWorker(receive, fail) {
  const worker = new Worker(new URL("../../worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = () => fail("The simulator could not be loaded. Check your connection, and try again.");
  return worker;
}
