// Draws the action panel at the end of a hand: its pay list, and the button that confirms it.

import { withSuitSymbols } from "../shared/cards.js";
import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { describeOrder, drawResult } from "../shared/hand-summary.js";
import { describeSideBetWin, nameSeats } from "../shared/text.js";
import { findBySeat, hasNewOccupant } from "../shared/view.js";
import { drawCardEntry } from "./card-entry.js";
import { runDealerCommand, sendAction } from "./dealer-commands.js";
import { drawPayList } from "./pay-list.js";
import { table } from "./table-client.js";

const RETURNED = ["void", "all_passed", "made_a_jack"];
// The button can appear under a finger that is tapping twice, and a payment cannot be undone.
const GUARD_MS = 400;

let lastConfirmed = null;

/** Draw the pay list, with the button that confirms that its chips have been moved. */
export function drawPayment(turn) {
  const { pay_list: list, hand } = table.view;
  const container = el(".payment");
  function pay() {
    runDealerCommand(async () => {
      await sendAction(turn, { action: "pay" });
      lastConfirmed = list;
    });
  }
  const payButton = button(confirmationLabel(list), pay, "primary", { disabled: true });
  setTimeout(() => {
    payButton.disabled = false;
  }, GUARD_MS);
  const showHand = () => setChildren(container, drawCardEntry(turn, redraw));
  const mayShow = turn.actions.some((choice) => choice.cards);
  const showButton = mayShow && button("Show a hand", showHand);

  function redraw() {
    setChildren(
      container,
      promptRow(list.heading, showButton, payButton),
      drawSideBetReminder(turn),
      drawPayList(list),
      drawReasons(hand),
    );
  }

  redraw();
  return container;
}

function confirmationLabel({ outcome, carry, seats }) {
  if (RETURNED.includes(outcome)) return "Chips returned";
  return carry > 0 && seats.every(({ total }) => !total) ? "Pot carried" : "Confirm payment";
}

function drawSideBetReminder(turn) {
  const hasUnshownSideBet = ({ seat, side_bet }) => side_bet && findBySeat(turn.actions, seat);
  const seats = table.view.seats.filter(hasUnshownSideBet).map(({ seat }) => seat);
  if (seats.length === 0) return null;
  const advice = `Look at the side bet of ${nameSeats(seats)}. For a flush or better, tap Show a hand.`;
  return el("p.advice", {}, el("b", {}, advice));
}

/** Draw the pay list that this screen last confirmed, until the next hand is dealt. */
export function drawConfirmedPayment() {
  const { view, currentHand } = table;
  if (currentHand || !lastConfirmed || lastConfirmed.hand !== view.last_hand) return null;
  const moved = lastConfirmed.seats.filter((pay) => pay.total && !hasNewOccupant(view, pay.seat));
  const orders = moved.map((pay) => `Seat ${pay.seat}: ${describeOrder(pay)}`);
  return orders.length > 0 && el("p.soft", {}, el("b", {}, "Confirmed. "), orders.join(" · "));
}

/** Draw why the hand ended as it did. It has no amounts, which are the pay list's alone. */
function drawReasons({ result, rulings }) {
  const ruling = result.void && rulings.findLast(({ effect }) => effect === "void");
  const reasons = ruling ? [ruling.instruction] : result.pots.map((pot) => pot.explanation);
  const items = reasons.map((reason) => el("li", {}, withSuitSymbols(reason)));
  return items.length > 0 && el("ul.reasons", { "aria-label": "Why", tabindex: 0 }, items);
}

/** After a supervisor's void, draw what goes back. It stands until the next deal. */
export function drawSupervisorsVoid() {
  const list = table.view.pay_list;
  if (!list?.posted) return null;
  const advice = "A supervisor voided it. Give each amount back once, before the next deal.";
  return el(".payment", {}, promptRow(list.heading), el("p.soft", {}, advice), drawPayList(list));
}

/** Draw how the view's hand ended, for whoever is not confirming its payment. */
export function drawLastResult() {
  const { view } = table;
  const { hand, pay_list: list } = view;
  if (!hand?.result || list?.posted) return null;
  if (list) return el(".payment", {}, drawPayList(list), drawReasons(hand));
  if (view.kind !== "live") return drawResult(hand, view.side_bet);
  const isStillThere = ({ seat }) => !hasNewOccupant(view, seat);
  const hits = (view.side_bet?.hits ?? []).filter(isStillThere);
  const showsReasons = !hand.bank && !hand.result.void && hand.players.every(isStillThere);
  return [hits.map(drawOutstandingPrize), showsReasons && drawReasons(hand)];
}

/** Draw a paid hand's prize, unless it was in the pay list and so is in the player's stack. */
function drawOutstandingPrize(hit) {
  if (hit.shown && !hit.held) return null;
  const order = hit.held ? "" : " The shoe read it, and it was not in the total. Pay it now.";
  return el("p.note.brief.bad", {}, describeSideBetWin(hit), order);
}
