// The dialogs that move money from a player's account to a table. `table` is a TableClient.

import { roundDownToChip, roundUpToChip } from "../shared/chips.js";
import { showForm } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { checkboxField, moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { findBySeat, isUnpaid } from "../shared/view.js";
import { kiosk } from "./session.js";

/** Ask how much to buy in for, and seat the player. Without `seat`, the service picks one. */
export function showBuyInForm(table, seat) {
  const { min_buy_in: least, max_buy_in: most, stakes, hand, chip } = table.view;
  const { balance } = kiosk.player;
  const limits = most ? `${formatMoney(least)} to ${formatMoney(most)}` : formatMoney(least);
  const usual = Math.min(10 * least, most ?? Infinity, balance);
  const suggested = Math.max(roundUpToChip(least, chip), roundDownToChip(usual, chip));
  const fields = [
    el("p.soft", {}, `From ${limits}. Your account has ${formatMoney(balance)}.`),
    moneyField("amount", "Amount", { value: suggested, chip }),
  ];
  if (stakes.big_blind && hand) {
    fields.push(checkboxField("wait_for_big_blind", "Wait for the big blind, and post nothing"));
  }
  showForm("Buy in", fields, "Sit down", (values) =>
    table.send("seats", { seat, card: kiosk.player.card, ...values }).catch(explainLossLimit),
  );
}

/** Ask how many chips to add to the player's stack, and add them. `suggested` fills the field. */
export function showAddChipsForm(table, suggested = null) {
  const account = `Your account has ${formatMoney(kiosk.player.balance)}.`;
  const fields = [
    el("p.soft", {}, `${describeRoomToAdd(table)} ${account}`),
    moneyField("amount", "Amount", { value: suggested, chip: table.view.chip }),
  ];
  showForm("Add chips", fields, "Add chips", async (values) => {
    await table.sendForSeat("add-on", values).catch(explainLossLimit);
    await table.onBalanceChange();
  });
}

/** Say how much can be added, within the table's greatest buy-in and the player's balance. */
function describeRoomToAdd({ view, ownSeat }) {
  const { max_buy_in, chip, hand } = view;
  const inPot = isUnpaid(hand) ? (findBySeat(hand.players, ownSeat.seat)?.put_in ?? 0) : 0;
  const room = max_buy_in ? max_buy_in - ownSeat.stack - inPot : Infinity;
  if (room < chip) return `A stack may be bought up to ${formatMoney(max_buy_in)}, and no further.`;
  const most = roundDownToChip(Math.min(room, kiosk.player.balance), chip);
  if (most < chip) return "Pay in at the cashier first.";
  return `From ${formatMoney(chip)} to ${formatMoney(most)}.`;
}

/** Throw a refusal again. One for the loss limit is put in words for the player, not for staff. */
function explainLossLimit(error) {
  if (error.code === "loss_limit" && error.amounts) {
    const { most } = error.amounts;
    error.message = most
      ? `Your daily loss limit leaves room for ${formatMoney(most)} more.`
      : "Your daily loss limit leaves no room for more chips. Leave any other table, or come " +
        "back when the next gaming day begins.";
  }
  throw error;
}
