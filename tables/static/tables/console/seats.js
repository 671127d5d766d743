// What can be done at one seat: seating, chips, sitting out and leaving.

import { oneAtATime } from "../shared/connection.js";
import { ask, choiceField, closeDialogs, moneyField, pinField, show, textField } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { money } from "../shared/money.js";
import { api, desk, setting } from "./desk.js";
import { enter, entering } from "./entries.js";

const seatAt = (number) => desk.view.seats.find((seat) => seat.seat === number);

export function mayTap(number) {
  return seatAt(number) ? desk.isInCharge : desk.isDealer && ["open", "paused"].includes(desk.view.status);
}

export function openSeat(number) {
  const seat = seatAt(number);
  if (!seat) return seatSomebody(number);
  const title = `Seat ${number}: ${seat.name ?? "a guest"}, ${money(seat.stack)}`;
  return show(title, el(".menu", {}, desk.isDealer ? dealersTools(seat) : supervisorsTools(seat)));
}

function payment(hasAccount, value) {
  const ways = { cash: "Cash", chips: "Chips", ...(hasAccount && { account: "The player's account" }) };
  const [paidIn, pin] = [choiceField("paid_in", "Paid in", ways), pinField("pin", "The player's PIN", false)];
  paidIn.control.onchange = () => (pin.node.hidden = paidIn.read() !== "account");
  paidIn.control.onchange();
  return [moneyField("amount", "Amount", { value }), paidIn, pin];
}

function seatSomebody(seat) {
  const card = textField("card", "Player's card. Leave it empty for a guest", { required: false });
  ask(`Seat ${seat}`, [payment(true, desk.view.min_buy_in), card], "Seat them", (body) => desk.send("seats", { seat, ...body }));
}

const at = (seat, route, body) => desk.send(`seats/${seat.seat}/${route}`, body);
const direct = (label, work) => button(label, () => (closeDialogs(), oneAtATime(work)));
const asking = (seat, label, route, fields) => button(label, () => ask(`${label}, seat ${seat.seat}`, fields, label, (body) => at(seat, route, body)));

function dealersTools(seat) {
  const { view, play, game } = desk;
  const amount = () => [moneyField("amount", "Amount")];
  const handedIn = seat.guest
    ? el("p", {}, `The guest takes ${money(seat.stack)} in chips to the cashier.`)
    : moneyField("handed_in", "Chips handed in, for the account", { value: seat.stack });
  const mayRecount = !view.floor_call && !(seat.in_hand && play.result);
  const deal = (more) => desk.send("hands", { button: seat.seat, ...more });
  const games = Object.fromEntries(view.games.map(({ game: code }) => [code, setting.games[code].name]));
  const dealHere = () =>
    view.choice_due
      ? ask("The button's choice", [choiceField("game", "Game", games)], "Deal", (choice) => entering(() => deal(choice)))
      : (closeDialogs(), enter(deal));
  const mayDeal = !play && !game.banked && view.status === "open" && !view.floor_call;
  return [
    asking(seat, "Add on", "add-on", payment(!seat.guest)),
    mayRecount && asking(seat, "Recount", "recount", [moneyField("stack", "Chips behind, without those bet", { value: seat.stack })]),
    !seat.in_hand && [asking(seat, "Tip", "tip", amount()), asking(seat, "Take chips away", "take-away", amount())],
    seat.sitting_out ? direct("Come back", () => at(seat, "come-back")) : direct("Sit out", () => at(seat, "sit-out")),
    seat.sitting_out && seat.owes_big_blind && direct("Come back at the big blind", () => at(seat, "come-back", { wait_for_big_blind: true })),
    "blind" in view.stakes && direct(seat.straddles ? "No straddle" : "Straddle", () => at(seat, "straddle", { straddles: !seat.straddles })),
    mayDeal && button("Deal, with the button here", dealHere),
    !seat.in_hand && asking(seat, "Cash out", "leave", [handedIn]),
  ];
}

function supervisorsTools(seat) {
  const move = ({ to_table }) => api.post("table-changes/", { table: desk.view.id, seat: seat.seat, to_table });
  const change = () => ask(`Move seat ${seat.seat}`, [choiceField("to_table", "To", setting.others, Number)], "Move", move);
  return [
    !seat.sitting_out && direct("Sit out", () => at(seat, "sit-out")),
    !seat.in_hand && Object.keys(setting.others).length > 0 && button("Change tables", change),
    desk.view.kind === "electronic" && direct("Cash out after this hand", () => at(seat, "leave", { after_hand: true })),
  ];
}
