// Formats and parses money. The API has every amount in whole minor units, such as cents.

const MOST_DIGITS = 15;
const SIGN = /[-+−]/;

let room;
let withDecimals;
let withoutDecimals;
/** The ways in which an amount may be written: as the locale shows it, and in Western digits. */
let notations;

/** Set the currency and the locale from the room's settings. Call it before anything else here. */
export function setCurrency(roomSettings) {
  room = roomSettings;
  const { locale, currency, decimals } = room;
  const style = { style: "currency", currency, maximumFractionDigits: decimals };
  withDecimals = new Intl.NumberFormat(locale, { ...style, minimumFractionDigits: decimals });
  withoutDecimals = new Intl.NumberFormat(locale, { ...style, minimumFractionDigits: 0 });
  const western = new Intl.NumberFormat(locale, {
    ...style,
    minimumFractionDigits: decimals,
    numberingSystem: "latn",
  });
  notations = [notationOf(withDecimals), notationOf(western)];
}

export function roomLocale() {
  return room.locale;
}

/** Learn a format's `digits`, its `currency` sign, and its `group` and `decimal` separators. */
function notationOf(format) {
  const { locale, numberingSystem } = format.resolvedOptions();
  const bare = new Intl.NumberFormat(locale, { numberingSystem });
  // It has decimals whatever the currency, so that the decimal mark is known.
  const style = { style: "currency", currency: room.currency, minimumFractionDigits: 3 };
  const sample = new Intl.NumberFormat(locale, { ...style, numberingSystem });
  const symbols = {};
  for (const part of sample.formatToParts(1234567.5)) symbols[part.type] = plain(part.value);
  const digits = Array.from({ length: 10 }, (_, digit) => plain(bare.format(digit)));
  const { currency, group, decimal } = symbols;
  return { format, digits, currency, group: group || " ", decimal };
}

/** Drop the invisible marks of direction, and keep one kind of space and of apostrophe. */
function plain(text) {
  return text
    .replace(/\p{Cf}/gu, "")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

/** Write an amount, such as "$25.50". A whole amount has no decimals. */
export function formatMoney(amount) {
  const unit = 10 ** room.decimals;
  const format = amount % unit ? withDecimals : withoutDecimals;
  return format.format(amount / unit);
}

/** Write a gain or a loss, such as "+$25". */
export function formatSignedMoney(amount) {
  return amount > 0 ? `+${formatMoney(amount)}` : formatMoney(amount);
}

/**
 * Turn typed text, such as `25`, `25.50` or `$1,000`, into minor units. It throws on text that
 * could be read two ways, and on a sign unless `signed` is set.
 */
export function parseMoney(text, { signed = false } = {}) {
  const readings = new Set(notations.map((notation) => read(plain(text), notation, signed)));
  readings.delete(null);
  if (readings.size !== 1) throw new Error(`Type an amount such as 25 or ${formatMoney(100050)}.`);
  return [...readings][0];
}

/** Return the amount that text stands for in one notation, or null. */
function read(text, notation, signed) {
  const { before, number, after } = split(text, notation);
  const around = `${before} ${after}`;
  const sign = signed ? (around.match(SIGN)?.[0] ?? "") : "";
  if (!isCurrency(around.replace(sign, ""))) return null;
  const [whole, fraction = "", ...more] = number.split(notation.decimal);
  const units = whole.replaceAll(notation.group, "");
  const isDigits = more.length === 0 && /^\d+$/.test(units + fraction);
  const fits = units.length <= MOST_DIGITS && fraction.length <= room.decimals;
  if (!(isDigits && fits && isWellGrouped(whole, units, notation))) return null;
  const amount = Number(units + fraction.padEnd(room.decimals, "0"));
  return sign && sign !== "+" ? -amount : amount;
}

/** Split text into its number, in Western digits, and what stands before and after that. */
function split(text, { digits, currency, decimal }) {
  // The currency's code takes the place of its sign, which can have a full stop of its own.
  const isInCode = room.currency.includes(currency) && text.includes(room.currency);
  let western = currency && !isInCode ? text.replace(currency, room.currency) : text;
  for (const [value, digit] of digits.entries()) western = western.replaceAll(digit, value);
  const numeric = `[\\d${decimal}]`;
  const found = western.match(new RegExp(`^(.*?)(${numeric}(?:.*${numeric})?)(.*)$`, "u"));
  const [, before = "", number = "", after = ""] = found ?? [];
  return { before, number, after };
}

/** Say whether the text around a number names the room's currency, or nothing. */
function isCurrency(text) {
  return text.replaceAll(room.currency, "").trim() === "";
}

/**
 * Say whether a number has no separators, the usual ones, or just those that the locale writes.
 * A separator anywhere else may be meant as a decimal mark, as in `1,5`.
 */
function isWellGrouped(whole, units, notation) {
  if (whole === units) return true;
  const separator = `[${notation.group}]`;
  // Groups of two are for locales that write 1,00,000.
  const usual = `^[1-9]\\d{0,2}(?:${separator}\\d{2,3})*${separator}\\d{3}$`;
  if (new RegExp(usual, "u").test(whole)) return true;
  const shown = split(plain(notation.format.format(Number(units))), notation).number;
  return whole === shown.split(notation.decimal)[0];
}
