// Sends the tally of a hand that was not followed, and puts one into words.

import { el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { nameSeats } from "../shared/text.js";
import { table } from "./table-client.js";

/** Record the hand, with just the time charges that the dealer has been shown. */
export function tally(takings) {
  return table.send("tallies", { ...takings, charged: table.view.unfollowed.time_due });
}

/** Draw the order to collect time charges with this hand, if any are due. */
export function drawTimeDue() {
  const { time_charge, unfollowed } = table.view;
  if (unfollowed.time_due.length === 0) return null;
  const seats = nameSeats(unfollowed.time_due);
  return el("p.note.brief", {}, `Collect ${formatMoney(time_charge)} each for time from ${seats}.`);
}

/** Say what was recorded of a hand, such as "Hand 12: seat 3 took $120, rake $5." */
export function describeTally({ hand, rake, promotional_drop, winners, charged }) {
  const parts = winners.map(({ seat, amount }) => `seat ${seat} took ${formatMoney(amount)}`);
  parts.push(rake ? `rake ${formatMoney(rake)}` : "no rake");
  if (promotional_drop) parts.push(`promotional drop ${formatMoney(promotional_drop)}`);
  if (charged.length > 0) parts.push(`time from ${nameSeats(charged)}`);
  return `Hand ${hand}: ${parts.join(", ")}.`;
}
