// The dialog that cashes a seat out.

import { showForm } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { showHeld } from "./signatures.js";
import { table } from "./table-client.js";

/** Ask what a seat hands in, and free it. `post(body)` sends the command. */
export function showCashOutForm(seat, post) {
  async function cashOut(values) {
    const answer = await post(values);
    table.setView(answer);
    showHeld(answer.held);
  }
  const fields = [drawPrizeWarnings(seat), seat.guest ? drawGuestNote(seat) : handInFields(seat)];
  showForm(`Cash out, seat ${seat.seat}`, fields, "Cash out", cashOut);
}

/** Warn of each jackpot that a seat has won and not yet been paid. */
export function drawPrizeWarnings({ guest, unpaid_prizes }) {
  return unpaid_prizes.map(({ hand, amount, approved }) => {
    const waitsFor = approved ? "the cashier" : "a supervisor";
    const then = guest
      ? `The cashier pays it once it is approved. Give the guest the number of the hand, ${hand}.`
      : "It goes to the player's account once it is approved.";
    return el(
      "p.note.bad",
      { role: "alert" },
      el("b", {}, `A jackpot of ${formatMoney(amount)} waits for ${waitsFor}. `),
      `Do not pay it in chips. ${then}`,
    );
  });
}

function drawGuestNote({ stack }) {
  const chips = table.view.keeps_stacks ? `${formatMoney(stack)} in chips` : "their chips";
  return el("p", {}, `The guest takes ${chips} to the cashier.`);
}

/** Make the field for a player's chips. It starts empty unless the table keeps true stacks. */
function handInFields({ stack, drawn }) {
  const { keeps_stacks } = table.view;
  const warning = drawn
    ? `This sitting drew ${formatMoney(drawn)} from the account. Anything more that is handed in`
    : "This sitting drew nothing from the account. Whatever is handed in";
  const value = keeps_stacks ? stack : null;
  return [
    moneyField("handed_in", "Chips handed in, for the account", { value }),
    !keeps_stacks && el("p.soft", {}, "Count the chips. Enter 0 if the player keeps them all."),
    (!keeps_stacks || stack > drawn) &&
      el("p.note", {}, `${warning} is held until a supervisor signs.`),
  ];
}
