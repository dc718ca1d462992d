// Figures as text, as the pages print them: a simulated figure has only the digits that its error supports.

/** @typedef {{value: number, error: number}} Estimate */

export const NO_FIGURE = "–";

const ROUNDING = 1e-8; // an error below this is floating point's, not sampling's

/**
 * @param {number} number
 * @param {number} places negative ones round to tens, hundreds and so on
 */
export function fixed(number, places = 0, plus = false) {
  const isATie = places >= 0 && Math.abs((number * 2 ** (places + 1)) % 2) === 1; // Python rounds it to even
  const scaled = isATie ? 2 * Math.round((number * 10 ** places) / 2) : Math.round(number * 10 ** places);
  const rounded = places < 0 || isATie ? scaled / 10 ** places : Number(number.toFixed(places));
  const sign = rounded < 0 ? "−" : plus && rounded > 0 ? "+" : "";
  const digits = Math.max(0, places);
  return (
    sign + Math.abs(rounded).toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })
  );
}

/** @param {number} number */
export const signed = (number, places = 0) => fixed(number, places, true);

/** @param {number} number */
export const percent = (number, places = 1, plus = false) => `${fixed(100 * number, places, plus)}%`;

/**
 * With no trailing zeros.
 * @param {number} number
 */
export function plain(number, places = 2, plus = false) {
  const text = fixed(number, places, plus);
  return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

/**
 * In whole percent, and never a false 0 or 100.
 * @param {number} probability
 */
export function chance(probability) {
  if (probability < 0.001 || probability > 0.995) return probability < 0.5 ? "under 0.1%" : "over 99%";
  return percent(probability, Number(probability < 0.0995));
}

/**
 * To two places, and never a false 0 or 100.
 * @param {number | bigint} top
 * @param {number | bigint} bottom
 */
export function exactChance(top, bottom) {
  const text = percent(Number(top) / Number(bottom), 2);
  return text === "100.00%" && top < bottom ? "over 99.99%" : text === "0.00%" && top > 0 ? "under 0.01%" : text;
}

/** @param {Estimate} figure */
export function estimate({ value, error }, mostPlaces = 8) {
  if (error <= ROUNDING) {
    return plain(value, Math.max(0, Math.min(mostPlaces, 3 - Math.floor(Math.log10(Math.abs(value) || 1)))));
  }
  const places = Math.min(mostPlaces, -Math.floor(Math.log10(error / 2)));
  return `${fixed(value, places)} ±\u00a0${fixed(Math.max(error, 10 ** -places), places)}`;
}

/** @param {string} text */
const withDollarSign = (text) => text.replace(/^−?/, "$&$$");

/** @param {number} amount */
export const money = (amount) => withDollarSign(fixed(amount, 2).replace(/\.00$/, ""));

/** @param {Estimate} figure */
export const dollars = (figure) =>
  figure.error > ROUNDING ? withDollarSign(estimate(figure, 2).replace(/\.\d\b/g, "$&0")) : money(figure.value);

/**
 * Dollars to two digits.
 * @param {number} amount
 */
export const roughly = (amount) => money(Number(amount.toPrecision(2)));

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${fixed(number)} ${noun}${number === 1 ? "" : "s"}`;
