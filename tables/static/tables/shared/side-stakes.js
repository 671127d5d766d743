// Side bets at fixed odds, such as Pair Plus. A view lists those on offer in `side_bet_offers`, and
// a seat's `side_stakes` are what it puts on each, by name.

import { checkWholeChips } from "./chips.js";
import { formatMoney } from "./money.js";

const ANTE_MULTIPLES = [1, 2, 5];

/** List the usual stakes on a side bet: a few multiples of the least ante, kept to its limits. */
export function usualStakes({ stakes }, { least, most }) {
  const amounts = ANTE_MULTIPLES.map((times) => times * stakes.min_ante);
  return [...new Set(amounts.map((amount) => Math.min(most, Math.max(least, amount))))];
}

/** State a side bet's limits: "$1 to $100". */
export function describeLimits({ least, most }) {
  return `${formatMoney(least)} to ${formatMoney(most)}`;
}

/** Throw an error that names the side bet, unless the table takes this stake. 0 is no bet. */
export function checkStake(view, offer, stake) {
  if (stake && (stake < offer.least || stake > offer.most)) {
    throw new Error(`${offer.title} is from ${describeLimits(offer)}.`);
  }
  checkWholeChips(stake, view.chip);
}

/** Add up a seat's stakes. */
export function totalOf(sideStakes = {}) {
  return Object.values(sideStakes).reduce((sum, stake) => sum + stake, 0);
}
