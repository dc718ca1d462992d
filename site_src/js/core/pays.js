// Pays as a bet file writes them. The tests hold this to betfile/values.py.

const NUMBER = String.raw`(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})`;
const SIGNED = new RegExp(`^[+-]?${NUMBER}$`);
const ODDS = new RegExp(`^(${NUMBER}) ?(to|for|-to-|-for-|:|/|-) ?(${NUMBER})$`);
const LARGEST = 1e9;

/** @param {string} typed */
const tidied = (typed) => typed.toLowerCase().replace(/[−–]/g, "-").trim().replace(/\s+/g, " ");

/**
 * The net win on one unit.
 * @param {string} typed
 * @throws {RangeError} with a message for the reader
 */
export function parsePays(typed) {
  const text = tidied(typed);
  if (text.includes(",")) throw new RangeError("Use a point for decimals, and nothing between thousands.");
  if (text === "push") return 0;
  const [, win, word, stake] = SIGNED.test(text) ? ["", text, "to", "1"] : (ODDS.exec(text) ?? []);
  if (!word) throw new RangeError("Write 9 to 5, 9:5, 13 for 1, push or a number.");
  if (Number(stake) === 0) throw new RangeError("The stake cannot be zero.");
  const ratio = Number(win) / Number(stake);
  if (Math.max(Math.abs(Number(win)), Number(stake), ratio) > LARGEST) throw new RangeError("The limit is a billion.");
  return word.includes("for") ? ratio - 1 : ratio;
}

/**
 * @param {number[]} chances of each outcome; the rest of the time the stake is lost
 * @param {number[]} pays
 */
export const houseEdge = (chances, pays) => chances.reduce((edge, chance, index) => edge - chance * (pays[index] + 1), 1);

/**
 * @param {{head: string, outcomes: string[]}} file in TOML, without its pays
 * @param {string[]} typed pays that `parsePays` accepts
 */
export const betFile = ({ head, outcomes }, typed) =>
  head + outcomes.map((keys, index) => `\n[[outcome]]\n${keys}pays = "${tidied(typed[index])}"\n`).join("");
