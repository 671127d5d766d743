// Draws a view's pay list. It does no sums of its own: the service posts what is listed here.

import { formatAmount, formatSignedAmount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { describeOrder } from "../shared/hand-summary.js";

/** Draw a tile for each seat at which there is something to say, and what else is moved. */
export function drawPayList(list) {
  // Against the bank a push is listed too, so that every wager on the table is answered.
  const isListed = (pay) => pay.parts.length > 0 || list.outcome === "bank";
  const tiles = [
    list.seats.filter(isListed).map(drawSeatTile),
    list.seats.map(({ seat, uncalled }) =>
      drawTableTile(`uncalled ${seat}`, `Seat ${seat}`, "Return", uncalled, "Uncalled bet"),
    ),
    drawTableTile("rake", "Rake", "Drop", list.rake),
    drawTableTile("promotions", "Promotions", "Drop", list.promotional_drop),
    drawTableTile("time", "Time", "Drop", list.time),
    drawTableTile("carry", "Carried pot", "Leave", list.carry),
  ];
  return [
    el("ul.pay-list", { "aria-label": "To pay" }, tiles),
    list.advice.length > 0 && el("p.advice", {}, list.advice.join(" ")),
  ];
}

function drawSeatTile(pay) {
  const parts = pay.parts.map((part) => el("span", {}, describePart(part, pay.parts.length)));
  return el(
    `li.${pay.order}`,
    { "data-pay": pay.seat },
    el("div", {}, el("span", {}, `Seat ${pay.seat}`), el("b", {}, describeOrder(pay))),
    el("small", {}, parts),
    pay.held_prize > 0 &&
      el(
        "strong",
        {},
        `Do NOT pay the ${formatAmount(pay.held_prize)} jackpot: it is held for a supervisor.`,
      ),
  );
}

/** Describe one part of a seat's total. A lone part is the total, so it needs no amount. */
function describePart({ label, amount }, partCount) {
  return partCount === 1 ? label : `${label}: ${formatSignedAmount(amount)}`;
}

function drawTableTile(key, name, verb, amount, note = null) {
  if (!amount) return null;
  const order = el("b", {}, `${verb} ${formatAmount(amount)}`);
  return el(
    "li",
    { "data-pay": key },
    el("div", {}, el("span", {}, name), order),
    note && el("small", {}, note),
  );
}
