// Draws the average bets at a rated table, as buttons that change them.

import { menuButton, showForm } from "../shared/dialogs.js";
import { button, el, promptRow } from "../shared/dom.js";
import { moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { table } from "./table-client.js";

const BET_MULTIPLES = [1, 2, 3, 5, 10, 20, 50];

export function drawAverageBets() {
  const { average_bets, edge, rounds_per_hour } = table.view.unfollowed.rated;
  const drawSeat = ({ seat, amount, entered }) =>
    button(
      [el("small", {}, `Seat ${seat}`), entered ? formatMoney(amount) : "Enter the bet"],
      () => showAverageBetForm(seat),
      "",
      { "data-key": `average bet ${seat}` },
    );
  const least = formatMoney(table.view.stakes.min_bet);
  const terms = `Rated at an edge of ${edge / 100}% and ${rounds_per_hour} rounds an hour.`;
  return [
    promptRow("Average bets"),
    el(".row.sizes", {}, average_bets.map(drawSeat)),
    el("p.soft", {}, `${terms} A seat counts at ${least} until its bet is entered.`),
  ];
}

function showAverageBetForm(seat) {
  const { min_bet, max_bet } = table.view.stakes;
  const send = (body) => table.send(`seats/${seat}/average-bet`, body);
  const presets = BET_MULTIPLES.map((times) => times * min_bet)
    .filter((amount) => amount <= max_bet)
    .map((amount) => menuButton(formatMoney(amount), () => send({ amount })));
  const fields = [
    el(".row", {}, presets),
    moneyField("amount", "Another amount"),
    el("p.soft", {}, "It holds for the whole of today's sitting."),
  ];
  showForm(`Average bet of seat ${seat}`, fields, "Set", send);
}
