// Formats and parses what is played for at a table: money or, in a tournament, its chips.
//
// A screen says which with `setUnit`. What is money even there, such as a balance, uses money.js.

import { formatMoney, parseMoney, roomLocale } from "./money.js";

// Digits alone, or in groups with a mark between them. Groups of two are as in 1,00,000.
const WHOLE_NUMBER = /^(\d{1,15}|[1-9]\d{0,2}([,.'’\s]\d{2,3}){0,3}[,.'’\s]\d{3})$/;

let inChips = false;

/** Have amounts be the chips of a tournament from now on or, given none, money. */
export function setUnit(tournament) {
  inChips = Boolean(tournament);
}

/** Call `draw()` with another unit than the screen's, and return what it returns. */
export function withUnit(tournament, draw) {
  const before = inChips;
  setUnit(tournament);
  try {
    return draw();
  } finally {
    inChips = before;
  }
}

/** Write a number of a tournament's chips, such as "2,500". */
export function formatChips(chips) {
  return chips.toLocaleString(roomLocale(), { numberingSystem: "latn" });
}

export function formatAmount(amount) {
  return inChips ? formatChips(amount) : formatMoney(amount);
}

/** Write a gain or a loss, such as "+$25". */
export function formatSignedAmount(amount) {
  return amount > 0 ? `+${formatAmount(amount)}` : formatAmount(amount);
}

/** Turn typed text into an amount, or throw. A sign is allowed only if `signed` is set. */
export function parseAmount(text, { signed = false } = {}) {
  if (!inChips) return parseMoney(text, { signed });
  const [, sign, number] = text.trim().match(signed ? /^([-+−]?)\s*(.*)$/s : /^()(.*)$/s);
  if (!WHOLE_NUMBER.test(number)) {
    throw new Error(`Type a number of chips, such as 500 or ${formatChips(12500)}.`);
  }
  const chips = Number(number.replace(/\D/g, ""));
  return sign && sign !== "+" ? -chips : chips;
}

/** Throw an error for the user unless the amount is from `least` to `most`. */
export function checkAmount(amount, least, most) {
  if (amount < least || amount > most) {
    throw new Error(`The amount must be from ${formatAmount(least)} to ${formatAmount(most)}.`);
  }
}
