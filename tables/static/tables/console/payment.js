// Draws what the dealer pushes, gives back and takes at the end of a hand.

import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { drawResult } from "../shared/hand-summary.js";
import { formatMoney } from "../shared/money.js";
import { findBySeat, hasEvent } from "../shared/view.js";
import { drawCardEntry } from "./card-entry.js";
import { runDealerCommand, sendAction } from "./dealer-commands.js";
import { table } from "./table-client.js";

/** Draw the hand's result, with the button that confirms that its chips have been moved. */
export function drawPayment(turn) {
  const hand = table.currentHand;
  const container = el("div");
  const pay = () => runDealerCommand(() => sendAction(turn, { action: "pay" }));
  const payButton = button(hand.result.void ? "Chips returned" : "Confirm payment", pay, "primary");
  const showHand = () => setChildren(container, drawCardEntry(turn, redraw));
  const mayShow = turn.actions.some((choice) => choice.cards);
  const showButton = mayShow && button("Show a hand", showHand, "quiet");
  const notes = [drawSideBetReminder(turn), !hand.result.void && drawTimeCharges()];

  function redraw() {
    setChildren(
      container,
      promptRow(paymentTitle(hand), showButton, payButton),
      notes,
      drawResult(hand, table.view.side_bet),
    );
  }

  redraw();
  return container;
}

function paymentTitle(hand) {
  if (hand.result.void) return "Misdeal";
  if (hasEvent(hand, "chop")) return "Give back the blinds";
  return hand.bank ? "Take and pay" : "Push the pot";
}

function drawSideBetReminder(turn) {
  const hasUnshownSideBet = ({ seat, side_bet }) => side_bet && findBySeat(turn.actions, seat);
  if (!table.view.seats.some(hasUnshownSideBet)) return null;
  return el("p.soft", {}, "If a side bet has a flush or better, show that hand before you pay.");
}

function drawTimeCharges() {
  const charged = table.view.seats.filter((seat) => seat.time_charge);
  if (charged.length === 0) return null;
  const amount = formatMoney(charged[0].time_charge);
  const seats = charged.map(({ seat }) => `seat ${seat}`).join(", ");
  return el("p.note", {}, `Collect ${amount} for time from ${seats}.`);
}
