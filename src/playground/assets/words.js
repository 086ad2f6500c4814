/** Numbers as people read them. */

const EXACT = new Intl.NumberFormat("en");
const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @typedef {import("./api.js").Whole | bigint} Quantity */

/** @param {Quantity} number */
export function exact(number) {
  return EXACT.format(BigInt(number));
}

/**
 * At most four characters, such as `724` or `1.2M`.
 * @param {Quantity} number
 */
export function brief(number) {
  return Number(number) < 1000 ? exact(number) : BRIEF.format(BigInt(number));
}

/**
 * @param {Quantity} number
 * @param {string} noun
 */
export function plural(number, noun) {
  return Number(number) === 1 ? noun : `${noun}s`;
}

/**
 * @param {Quantity} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${exact(number)} ${plural(number, noun)}`;
}
