// Keeps amounts to multiples of `chip`, the smallest chip at a table.

import { formatMoney } from "./money.js";

export function roundDownToChip(amount, chip) {
  return amount - (amount % chip);
}

export function roundUpToChip(amount, chip) {
  return Math.ceil(amount / chip) * chip;
}

/** Throw an error for the user, with the nearest amounts, unless this one is whole chips. */
export function checkWholeChips(amount, chip) {
  if (amount % chip === 0) return;
  const nearest = [roundDownToChip(amount, chip), roundUpToChip(amount, chip)].filter(Boolean);
  const advice = nearest.map(formatMoney).join(" or ");
  throw new Error(`The smallest chip here is ${formatMoney(chip)}. Make it ${advice}.`);
}
