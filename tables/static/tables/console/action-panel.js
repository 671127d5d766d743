// Draws the panel under the console's table: the one thing that the dealer has to do next.

import { drawActionButtons, drawAmountForms } from "../shared/action-buttons.js";
import { formatAmount } from "../shared/amounts.js";
import { UNKNOWN } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { showForm } from "../shared/dialogs.js";
import { button, el, promptRow, range } from "../shared/dom.js";
import { pinField } from "../shared/forms.js";
import { drawAnswerButtons, questionWords } from "../shared/questions.js";
import { describeWait, humanize, pluralize } from "../shared/text.js";
import { findBySeat, offersAction } from "../shared/view.js";
import { drawCardEntry } from "./card-entry.js";
import {
  dealsOwed,
  findDealerTurn,
  runDealerCommand,
  sendAction,
  withAutoDeal,
} from "./dealer-commands.js";
import { drawFloorDecisions } from "./floor-decisions.js";
import { drawNextDeal } from "./next-deal.js";
import { drawLastResult, drawPayment } from "./payment.js";
import { drawRoundButtons, drawSkipRow } from "./rounds.js";
import { config, table } from "./table-client.js";
import { drawWait } from "./tournament.js";
import { drawUnfollowed, drawUnfollowedForOnlooker } from "./unfollowed.js";

/** Draw the panel for the table's present state. */
export function drawActionPanel() {
  const { view, currentHand } = table;
  if (view.floor_call) return drawFloorCall(view);
  if (view.tournament && view.status !== "open") return drawWait(view);
  if (!table.userIsDealer) return drawForOnlooker(view);
  if (view.unfollowed) return drawUnfollowed();
  const wait = view.tournament && !currentHand && drawWait(view);
  if (wait) return [wait, drawLastResult()];
  if (!currentHand) return drawNextDeal();

  const dealerTurn = findDealerTurn();
  if (currentHand.result) return drawPayment(dealerTurn);
  const seatTurns = view.turns.filter((turn) => turn.seat !== null);
  if (view.question) return seatTurns.map(drawQuestion);
  const mustDeal = dealsOwed(dealerTurn).length > 0;
  if (dealerTurn && (mustDeal || seatTurns.length === 0)) {
    const extraDiscards = seatTurns.filter(owesExtraDiscard);
    const rows = extraDiscards.map((turn) => drawSeatTurn(turn, { compact: true }));
    return [rows, drawCardEntry(dealerTurn)];
  }
  if (seatTurns.length === 1) return drawSeatTurn(seatTurns[0], { compact: false });
  return [
    el(".row.moves", {}, drawRoundButtons(seatTurns[0])),
    seatTurns.map((turn) => drawSeatTurn(turn, { compact: true })),
  ];
}

function drawFloorCall(view) {
  return [
    el(
      "p.note.bad",
      { role: "alert" },
      el("b", {}, "The floor has been called. "),
      view.floor_call,
    ),
    el(".row.moves", {}, drawFloorDecisions()),
  ];
}

/** Draw the panel for somebody who is not this table's dealer. */
function drawForOnlooker(view) {
  const needsDealer = view.kind === "live" && view.dealer === null;
  const status = (view.unfollowed ? null : describeWait(view)) ?? `The table is ${view.status}`;
  const signOn = button("Sign on", () => runCommand(() => table.send("sign-on")), "primary");
  return [
    promptRow(needsDealer ? "No dealer is signed on" : status),
    needsDealer && config.may.DEAL && el(".row.moves", {}, signOn),
    view.unfollowed ? drawUnfollowedForOnlooker() : drawLastResult(),
  ];
}

/** Draw the controls that enter a player's action. `compact` fits them on one row. */
function drawSeatTurn(turn, { compact }) {
  const { guest } = findBySeat(table.view.seats, turn.seat);
  function act(body) {
    if (body.action === "borrow" && !guest) showBorrowForm(turn, body);
    else runDealerCommand(() => sendAction(turn, body));
  }
  const buttons = [
    drawActionButtons(table.view, turn, act, { games: config.games }),
    drawAllInCall(turn, act),
    drawCardCountButtons(turn, act),
  ];
  const callClock = () => runCommand(() => table.send("clock", { turn: turn.id }));
  const clockButton = !turn.deadline && button("Call the clock", callClock, "quiet");
  if (owesExtraDiscard(turn)) {
    return promptRow(`Seat ${turn.seat} asked for too many`, buttons, clockButton);
  }
  if (compact) return promptRow(`Seat ${turn.seat}`, buttons, clockButton);
  const mustMatch = offersAction(turn, "drop");
  const task = mustMatch ? "has a wild card up: match the pot, or drop out" : "to act";
  return [
    promptRow(`Seat ${turn.seat} ${task}`, drawRoundButtons(turn), clockButton),
    el(".row.moves", {}, buttons),
    drawAmountForms(table.view, turn, act, { sendPresets: true }),
    drawSkipRow(turn),
  ];
}

/** Whether a turn is to give up the cards that a player asked too many for in the draw. */
function owesExtraDiscard(turn) {
  const isDraw = table.currentHand.step === "draw";
  return isDraw && offersAction(turn, "discard") && !offersAction(turn, "stand_pat");
}

/** Draw an All in button for a player whose chips can only call: too few, or nobody has more. */
function drawAllInCall(turn, act) {
  const { bank, players } = table.currentHand;
  const call = turn.actions.find(({ action }) => action === "call");
  if (bank || !call || offersAction(turn, "raise")) return null;
  const isShort = call.least === findBySeat(players, turn.seat).stack;
  const hasOpponent = players.some(({ seat, status }) => seat !== turn.seat && status === "in");
  if (hasOpponent && !isShort) return null;
  return button(`All in: a call of ${formatAmount(call.least)}`, () => act({ action: "call" }));
}

/** Draw a question that a player put from a kiosk, for the dealer to enter a seat's answer. */
function drawQuestion(turn) {
  const { question } = table.view;
  const act = (body) => runDealerCommand(() => sendAction(turn, body));
  const title = `Seat ${turn.seat}: ${questionWords(question).title}`;
  return promptRow(title, drawAnswerButtons(question, act));
}

function showBorrowForm(turn, body) {
  const fields = [pinField("pin", "The player's PIN")];
  const borrow = ({ pin }) => withAutoDeal(() => sendAction(turn, { ...body, pin }));
  showForm(`Borrow ${formatAmount(body.amount)}`, fields, "Borrow", borrow);
}

/** Draw buttons for how many cards a player discards, passes or sets, as they stay face down. */
function drawCardCountButtons(turn, act) {
  const anyNumber = offersAction(turn, "stand_pat");
  function drawCount(action, count) {
    const label = anyNumber ? `Draw ${count}` : `${humanize(action)} ${pluralize(count, "card")}`;
    return button(label, () => act({ action, cards: UNKNOWN.repeat(count) }));
  }
  const choices = turn.actions.filter((choice) => choice.cards);
  return choices.flatMap(({ action, cards }) => {
    const counts = anyNumber ? range(1, cards) : [cards];
    return counts.map((count) => drawCount(action, count));
  });
}
