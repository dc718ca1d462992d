// Pays as a bet file writes them. The tests hold this to betfile/pays.py and model/pays.py.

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
const IN_WORDS = new Map(
  Object.entries({ push: 0, "even money": 1, lose: -1, loses: -1, "lose half": -0.5, "loses half": -0.5 }),
);
const LOSS = new RegExp(`^loses? (${NUMBER})(?: stakes?| units?)?$`);
const LARGEST_PLAIN_LOSS = 5;
const FAR = 0.1; // a real pay such as 1 to 2 moves the edge less than this when it is turned round
const LARGEST = 1e9;

/** @param {string} typed */
const tidied = (typed) => typed.toLowerCase().replace(/[−–]/g, "-").trim().replace(/\s+/g, " ");

/** @param {string} typed */
function withoutThousands(typed) {
  const text = tidied(typed).replace(COMMA_THOUSANDS, (number) => number.replaceAll(",", ""));
  if (text.includes(","))
    throw new RangeError("Use a point for decimals, and a comma only before groups of three digits.");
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
  if (POINT_THOUSANDS.test(amount.replace(/^0+/, "")))
    throw new RangeError("That point could mark thousands. Use a comma, or dollars and cents.");
  return withinLimit(Number(amount));
}

/**
 * @param {string} typed
 * @param {boolean} hasAJackpot
 * @returns {Pay}
 * @throws {RangeError} with a message for the reader
 */
export function parsePays(typed, hasAJackpot = false) {
  const text = withoutThousands(typed);
  if (text.startsWith("$")) return { dollars: parseDollars(text), shareOfMeter: 0 };
  const share = SHARE_OF_METER.exec(text);
  if (!share) {
    refuseTwoMeanings(tidied(typed), text, hasAJackpot);
    const [, lost] = LOSS.exec(text) ?? [];
    return IN_WORDS.get(text) ?? (lost ? 0 - withinLimit(Number(lost)) : parseOdds(text));
  }
  const shareOfMeter = Number(share[1] ?? 100) / 100;
  if (shareOfMeter <= 0 || shareOfMeter > 1)
    throw new RangeError("A share of the meter is above 0%, and at most 100%.");
  return { dollars: 0, shareOfMeter };
}

/**
 * @param {string} typed
 * @param {string} text without its commas
 * @param {boolean} hasAJackpot
 */
function refuseTwoMeanings(typed, text, hasAJackpot) {
  const [pointed] = POINT_THOUSANDS.exec(typed) ?? [];
  if (pointed)
    throw new RangeError(
      `That point could mark thousands or decimals. Write ${pointed.replace(".", ",")} or ${pointed}0.`,
    );
  if (!SIGNED.test(text)) return;
  const [pays, size] = [Number(text), text.replace(/^[+-]/, "")];
  if (MONEYLINE.test(text)) {
    const [line, other] = pays > 0 ? [`${size} to 100`, `${size} to 1`] : [`100 to ${size}`, `lose ${size} stakes`];
    throw new RangeError(`That could be a moneyline. If so, write ${line}. If not, write ${other}.`);
  }
  if (pays < -LARGEST_PLAIN_LOSS)
    throw new RangeError(
      `That would lose ${size} times the stake. For a win, write ${size} to 1. For that loss, write lose ${size} stakes.`,
    );
  if (pays >= 0 && hasAJackpot) throw new RangeError(`That could be dollars or odds. Write $${size} or ${size} to 1.`);
}

/** @param {string} text */
function parseOdds(text) {
  const [, win, word, stake] = SIGNED.test(text) ? ["", text, "to", "1"] : (ODDS.exec(text) ?? []);
  if (!word)
    throw new RangeError(
      "Write 9 to 5, 13 for 1, even money, push, lose, lose half or a number; with a jackpot, also $200 or 10% of meter.",
    );
  if (Number(stake) === 0) throw new RangeError("The stake cannot be zero.");
  const ratio = withinLimit(withinLimit(Number(win)) / withinLimit(Number(stake)));
  return word.includes("for") ? ratio - 1 : ratio;
}

/**
 * Why each of these pays seems to have its stake first, or nothing. See study/misreadings.py.
 * @param {string[]} typed that `parsePays` accepts
 * @param {number[]} chances
 * @param {Stakes} stakes
 */
export function stakeFirstFaults(typed, chances, stakes) {
  const turned = typed.map(turnedRound);
  /** @param {string[]} pays */
  const offZero = (pays) =>
    Math.abs(
      houseEdge(
        chances,
        pays.map((each) => netPay(parsePays(each), stakes).net),
      ),
    );
  const nearer = offZero(typed) - offZero(typed.map((each, line) => turned[line]?.winFirst ?? each));
  const isMisread = nearer > (turned.every((odds) => odds?.isUsual ?? true) ? FAR : 0);
  return turned.map((odds) =>
    odds && isMisread
      ? `That seems to give the stake first. If so, write ${odds.winFirst}. If the win is first, write ${odds.plainly}.`
      : "",
  );
}

/**
 * Null for anything but odds that could have the stake first.
 * @param {string} typed
 */
function turnedRound(typed) {
  const [, first, word, second] = ODDS.exec(withoutThousands(typed)) ?? [];
  const [win, stake] = [Number(first), Number(second)];
  if (!word || stake === 1 || win === 0 || win === stake || (win > stake && Number.isInteger(stake))) return null;
  const pays = Number(parseOdds(withoutThousands(typed)).toPrecision(5));
  return {
    winFirst: `${second} ${word.includes("for") ? "for" : "to"} ${first}`,
    plainly: pays > 0 ? `${pays} to 1` : `lose ${-pays}`,
    isUsual: Number.isInteger(win) && Number.isInteger(stake) && 3 * win >= stake,
  };
}

/**
 * The net win on one unit.
 * @param {Pay} pay
 * @param {Stakes} stakes
 * @throws {RangeError} with a message for the reader
 */
export function netPay(pay, { stake, meter, maxPayout }) {
  if (typeof pay !== "number" && meter === null)
    throw new RangeError("A prize needs a jackpot, and this bet has none. Write odds.");
  const uncapped = typeof pay === "number" ? pay : (pay.dollars + pay.shareOfMeter * (meter ?? 0)) / stake - 1;
  const net = Math.min(uncapped, (maxPayout ?? Infinity) / stake);
  return { net: withinLimit(net), isCut: net < uncapped };
}

/**
 * @param {number[]} chances of each outcome; the rest of the time the stake is lost
 * @param {number[]} pays
 */
export const houseEdge = (chances, pays) =>
  chances.reduce((edge, chance, index) => edge - chance * (pays[index] + 1), 1);

/**
 * @param {{head: string, shoe: string, scenario: string, outcomes: string[], jackpotStake: string | null}} file in TOML, without what the reader sets
 * @param {object} own
 * @param {string[]} own.pays that `parsePays` accepts
 * @param {string} own.meter that `parseDollars` accepts
 * @param {number} own.decks 0 for a shoe that is a list of cards
 * @param {import("./money.js").Stakes} own.settings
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
