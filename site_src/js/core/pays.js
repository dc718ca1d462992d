// Pays as a bet file writes them. The tests hold this to betfile/values.py and model/pays.py.

/** @typedef {number | {dollars: number, shareOfMeter: number}} Pay the net win on one unit, or a prize */
/** @typedef {{stake: number, meter: number | null, maxPayout: number | null}} Stakes no meter means no jackpot */

const NUMBER = String.raw`(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})`;
const SIGNED = new RegExp(`^[+-]?${NUMBER}$`);
const ODDS = new RegExp(`^(${NUMBER}) ?(to|for|-to-|-for-|:|/|-) ?(${NUMBER})$`);
const DOLLARS = new RegExp(String.raw`^\$? ?(${NUMBER})$`);
const SHARE_OF_METER = new RegExp(`^(?:(${NUMBER}) ?% of )?(?:the )?(?:meter|jackpot)$`);
const COMMA_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])/g;
const POINT_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])/;
const MONEYLINE = /^[+-][1-9]\d{2,}$/;
const IN_WORDS = new Map(Object.entries({ push: 0, "even money": 1, lose: -1, loses: -1 }));
const LARGEST = 1e9;

/** @param {string} typed */
const tidied = (typed) => typed.toLowerCase().replace(/[−–]/g, "-").trim().replace(/\s+/g, " ");

/** @param {string} typed */
function withoutThousands(typed) {
  const text = tidied(typed).replace(COMMA_THOUSANDS, (number) => number.replaceAll(",", ""));
  if (text.includes(",")) throw new RangeError("Use a point for decimals, and a comma only before groups of three digits.");
  return text;
}

/** @param {number} number */
function withinLimit(number) {
  if (Math.abs(number) > LARGEST) throw new RangeError("The limit is a billion.");
  return number;
}

/**
 * @param {string} typed
 * @throws {RangeError} with a message for the reader
 */
export function parseDollars(typed) {
  const [, amount] = DOLLARS.exec(withoutThousands(typed)) ?? [];
  if (!amount) throw new RangeError("Write an amount, such as 20,000.");
  if (POINT_THOUSANDS.test(amount.replace(/^0+/, ""))) throw new RangeError("That point could mark thousands. Use a comma, or dollars and cents.");
  return withinLimit(Number(amount));
}

/**
 * @param {string} typed
 * @returns {Pay}
 * @throws {RangeError} with a message for the reader
 */
export function parsePays(typed) {
  const text = withoutThousands(typed);
  if (text.startsWith("$")) return { dollars: parseDollars(text), shareOfMeter: 0 };
  const share = SHARE_OF_METER.exec(text);
  if (!share) return IN_WORDS.get(text) ?? parseOdds(text);
  const shareOfMeter = Number(share[1] ?? 100) / 100;
  if (shareOfMeter <= 0 || shareOfMeter > 1) throw new RangeError("A share of the meter is above 0%, and at most 100%.");
  return { dollars: 0, shareOfMeter };
}

/** @param {string} text */
function parseOdds(text) {
  const [, win, word, stake] = SIGNED.test(text) ? ["", text, "to", "1"] : (ODDS.exec(text) ?? []);
  if (!word) throw new RangeError("Write 9 to 5, 13 for 1, even money, push, lose or a number; with a jackpot, also $200 or 10% of meter.");
  if (Number(stake) === 0) throw new RangeError("The stake cannot be zero.");
  const ratio = withinLimit(withinLimit(Number(win)) / withinLimit(Number(stake)));
  return word.includes("for") ? ratio - 1 : ratio;
}

/**
 * What else the writer may have meant by pays that can be read.
 * @param {string} typed
 */
export function doubtAbout(typed) {
  const text = tidied(typed);
  if (POINT_THOUSANDS.test(text) && !text.includes("%")) return "That is read as a decimal point. Use a comma for thousands.";
  return MONEYLINE.test(text) ? `That is read as ${text.slice(1)} stakes, not as a moneyline.` : "";
}

/**
 * The net win on one unit.
 * @param {Pay} pay
 * @param {Stakes} stakes
 * @throws {RangeError} with a message for the reader
 */
export function netPay(pay, { stake, meter, maxPayout }) {
  if (typeof pay !== "number" && meter === null) throw new RangeError("A prize needs a jackpot, and this bet has none. Write odds.");
  const uncapped = typeof pay === "number" ? pay : (pay.dollars + pay.shareOfMeter * (meter ?? 0)) / stake - 1;
  const net = Math.min(uncapped, (maxPayout ?? Infinity) / stake);
  return { net: withinLimit(net), isCut: net < uncapped };
}

/**
 * @param {number[]} chances of each outcome; the rest of the time the stake is lost
 * @param {number[]} pays
 */
export const houseEdge = (chances, pays) => chances.reduce((edge, chance, index) => edge - chance * (pays[index] + 1), 1);

/**
 * @param {{head: string, shoe: string, scenario: string, outcomes: string[], jackpotStake: string | null}} file in TOML, without what the reader sets
 * @param {object} own
 * @param {string[]} own.pays that `parsePays` accepts
 * @param {string} own.meter that `parseDollars` accepts
 * @param {number} own.decks 0 for a shoe that is a list of cards
 * @param {import("./money.js").Settings} own.settings
 * @param {string[]} own.counts in TOML
 */
export function betFile({ head, shoe, scenario, outcomes, jackpotStake }, { pays, meter, decks, settings, counts }) {
  return [
    head,
    `[shoe]\n${decks ? `decks = ${decks}\n` : ""}cards_behind_cut = ${settings.cut}\n${shoe}`,
    `[scenario]\n${jackpotStake ? "" : `stake = ${settings.stake}\n`}main_bet = ${settings.main}\nrounds_per_hour = ${settings.pace}\n${scenario}`,
    ...(jackpotStake ? [`[jackpot]\nstake = ${jackpotStake}\nmeter = "${tidied(meter)}"\n`] : []),
    ...outcomes.map((keys, index) => `[[outcome]]\n${keys}pays = "${tidied(pays[index])}"\n`),
    ...counts.map((keys) => `[[count]]\n${keys}`),
  ].join("\n");
}
