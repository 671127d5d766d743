// Keeps amounts to multiples of `chip`, the smallest chip at a table.

import { formatAmount } from "./amounts.js";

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
  const advice = nearest.map(formatAmount).join(" or ");
  throw new Error(`The smallest chip here is ${formatAmount(chip)}. Make it ${advice}.`);
}
