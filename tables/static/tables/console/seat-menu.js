// The dialogs that open on a tap on a seat: seating, chips, sitting out and leaving.

import { formatAmount } from "../shared/amounts.js";
import { roundUpToChip } from "../shared/chips.js";
import { closeDialogs, menuButton, showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { amountField, choiceField, pinField, readerField } from "../shared/forms.js";
import { drawAgreementNotice } from "../shared/notices.js";
import { findBySeat } from "../shared/view.js";
import { showBombPotForm } from "./bomb-pots.js";
import { drawPrizeWarnings, showCashOutForm } from "./cash-out.js";
import { runDealerCommand, withAutoDeal } from "./dealer-commands.js";
import { showMoveForm } from "./held-seats.js";
import { offersStraddle, toggleStraddle } from "./straddles.js";
import { api, config, table } from "./table-client.js";
import { drawOutButtons } from "./tournament.js";

/** Whether the user can do anything at a seat. */
export function mayTapSeat(number) {
  if (findBySeat(table.view.seats, number)) return table.userIsInCharge;
  if (table.view.tournament) return false;
  if (findBySeat(table.view.holds, number) && config.may.MOVE_PLAYERS) return true;
  return table.userIsDealer && ["open", "paused"].includes(table.view.status);
}

/** Open a taken seat's menu, or the form that seats somebody at a free or a held one. */
export function openSeat(number) {
  const seat = findBySeat(table.view.seats, number);
  if (!seat) {
    const hold = findBySeat(table.view.holds, number);
    if (hold && (hold.sits_at || !table.userIsDealer)) showMoveForm(hold);
    else showSeatingForm(number, hold);
    return;
  }
  const stack = table.view.keeps_stacks ? `, ${formatAmount(seat.stack)}` : "";
  const title = `Seat ${number}: ${seat.name ?? "a guest"}${stack}`;
  showDialog(title, drawPrizeWarnings(seat), el(".menu", {}, drawButtons(seat)));
}

function drawButtons(seat) {
  if (table.view.tournament) return drawTournamentButtons(seat);
  return table.userIsDealer ? drawDealerButtons(seat) : drawSupervisorButtons(seat);
}

function drawTournamentButtons(seat) {
  const { view, userIsDealer } = table;
  return [
    view.kind === "live" && drawOutButtons(seat),
    userIsDealer && view.keeps_stacks && [drawRecountButton(seat), drawVouchButton(seat)],
    userIsDealer && !view.steering.hold && drawDealButton(seat),
    config.may.DIRECT_TOURNAMENTS &&
      el("a.button", { href: `/admin/tournaments/${view.tournament}/` }, "The tournament"),
  ];
}

/** Make the fields for buying chips. The PIN is asked for if an account pays, or if `asksPin`. */
function paymentFields({ hasAccount, amount, asksPin = false }) {
  const methods = { cash: "Cash", chips: "Chips" };
  if (hasAccount) methods.account = "The player's account";
  const method = choiceField("paid_in", "Paid in", methods);
  const pin = pinField("pin", "The player's PIN", { required: false });
  function showOrHidePin() {
    pin.node.hidden = !asksPin && method.read() !== "account";
    if (pin.node.hidden) pin.control.value = ""; // Any PIN that is sent is checked.
  }
  method.control.onchange = showOrHidePin;
  showOrHidePin();
  return [amountField("amount", "Amount", { value: amount, chip: table.view.chip }), method, pin];
}

/** Open the form that seats somebody. With a `hold`, it asks only for what that person needs. */
function showSeatingForm(number, hold) {
  const amount = roundUpToChip(table.view.min_buy_in, table.view.chip);
  const title = hold ? `Seat ${number} is held for ${hold.name}` : `Seat ${number}`;
  const fields = hold?.guest ? heldGuestFields(hold, amount) : playerFields(hold, amount);
  showForm(title, fields, "Seat them", (values) =>
    table.send("seats", { seat: number, ...values }),
  );
}

function playerFields(hold, amount) {
  const card = hold
    ? readerField("card", "Player's card")
    : readerField("card", "Player's card. Leave it empty for a guest", { required: false });
  const [money, method, pin] = paymentFields({ hasAccount: true, amount, asksPin: true });
  const hint = "Without the PIN a player is rated, but cannot use a kiosk or draw on the account.";
  return [money, method, card, pin, el("p.soft", {}, hint)];
}

function heldGuestFields(hold, amount) {
  const move = button("They are playing at another table", () => showMoveForm(hold), "quiet");
  const mayMove = Object.keys(config.others).length > 0;
  return [paymentFields({ hasAccount: false, amount }), mayMove && el("p", {}, move)];
}

/** Return the route of a seat's command. It throws if somebody else has taken the seat since. */
function seatRoute(seat, route) {
  requireSameOccupant(seat);
  return `seats/${seat.seat}/${route}`;
}

function requireSameOccupant({ seat, sitting }) {
  if (findBySeat(table.view.seats, seat)?.sitting !== sitting) {
    throw new Error(`That player has left seat ${seat}. Close this, and tap the seat again.`);
  }
}

function sendSeatCommand(seat, route, body) {
  return table.send(seatRoute(seat, route), body);
}

/** Make a button that sends a seat's command at once. */
function commandButton(seat, label, route, body) {
  return menuButton(label, () => sendSeatCommand(seat, route, body));
}

/** Make a button that asks for `fields`, and then sends them as a seat's command. */
function formButton(seat, label, route, fields) {
  const submit = (values) => sendSeatCommand(seat, route, values);
  return button(label, () => showForm(`${label}, seat ${seat.seat}`, fields, label, submit));
}

function drawRecountButton(seat) {
  const { view, currentHand } = table;
  const mayRecount = view.keeps_stacks && !view.floor_call && !(seat.in_hand && currentHand.result);
  const stackField = amountField("stack", "Chips behind, without those bet", { value: seat.stack });
  return mayRecount && formButton(seat, "Recount", "recount", [stackField]);
}

function drawVouchButton(seat) {
  return !seat.guest && !seat.vouched && button("Take the player's PIN", () => showVouchForm(seat));
}

function drawDealButton(seat) {
  const { view, currentHand, game } = table;
  const mayDeal =
    !currentHand && !view.unfollowed && !game.banked && view.status === "open" && !view.floor_call;
  return mayDeal && button("Deal, with the button here", () => dealWithButtonAt(view, seat));
}

function drawDealerButtons(seat) {
  const tipNote = el("p.soft", {}, "Drop it in the tip box now. No pay list includes it.");
  const leave = (body) => table.post(seatRoute(seat, "leave"), body);
  const straddleLabel = seat.straddles ? "No straddle" : "Straddle";
  return [
    formButton(seat, "Add on", "add-on", paymentFields({ hasAccount: !seat.guest })),
    drawVouchButton(seat),
    drawRecountButton(seat),
    !seat.in_hand && [
      formButton(seat, "Tip", "tip", [amountField("amount", "Amount"), tipNote]),
      formButton(seat, "Take chips away", "take-away", [amountField("amount", "Amount")]),
    ],
    drawSitOutButtons(seat),
    offersStraddle(seat) && menuButton(straddleLabel, () => toggleStraddle(seat)),
    drawDealButton(seat),
    !seat.in_hand && button("Cash out", () => showCashOutForm(seat, leave)),
  ];
}

function drawSitOutButtons(seat) {
  if (!seat.sitting_out) return commandButton(seat, "Sit out", "sit-out");
  return [
    commandButton(seat, seat.must_agree ? "Agrees to the stakes" : "Come back", "come-back"),
    seat.owes_big_blind &&
      commandButton(seat, "Come back at the big blind", "come-back", { wait_for_big_blind: true }),
  ];
}

function showVouchForm(seat) {
  const text = `${seat.name} types it at the table. Their kiosk then sees this seat's cards.`;
  const fields = [el("p", {}, text), pinField("pin", "The player's PIN")];
  showForm(`PIN for seat ${seat.seat}`, fields, "Confirm", (values) =>
    sendSeatCommand(seat, "vouch", values),
  );
}

/** Start a hand with the button at `seat`, first asking about a due bomb pot or choice. */
function dealWithButtonAt(view, seat) {
  const deal = (choice) => table.send("hands", { button: seat.seat, ...choice });
  if (view.bomb_pot?.due) {
    showBombPotForm(seat.seat);
  } else if (view.choice_due) {
    const games = Object.fromEntries(view.games.map(({ game }) => [game, config.games[game].name]));
    const fields = [choiceField("game", "Game", games)];
    showForm("The button's choice", fields, "Deal", (choice) => withAutoDeal(() => deal(choice)));
  } else {
    closeDialogs();
    runDealerCommand(deal);
  }
}

function drawSupervisorButtons(seat) {
  const mayMove = !seat.in_hand && Object.keys(config.others).length > 0;
  return [
    !seat.sitting_out && commandButton(seat, "Sit out", "sit-out"),
    mayMove && button("Change tables", () => showTableChangeForm(seat)),
    table.view.kind === "electronic" &&
      commandButton(seat, "Cash out after this hand", "leave", { after_hand: true }),
  ];
}

function showTableChangeForm(occupant) {
  const { seat } = occupant;
  const fields = [choiceField("to_table", "To", config.others, Number)];
  async function move({ to_table }) {
    requireSameOccupant(occupant);
    const there = await api.post("table-changes/", { table: table.view.id, seat, to_table });
    if (there.seats.some(({ must_agree }) => must_agree)) {
      showDialog(`Moved to ${there.name}`, drawAgreementNotice(there));
    }
  }
  const hint = "At a table with other games or stakes, the player sits out until they agree.";
  showForm(`Move seat ${seat}`, [fields, el("p.soft", {}, hint)], "Move", move);
}
