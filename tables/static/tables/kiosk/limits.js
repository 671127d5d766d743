// Lets a player set their own limits: a daily loss limit, and self-exclusion.

import { showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { checkboxField, choiceField, form, moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { api, kiosk } from "./session.js";

const EXCLUSION_DAYS = {
  1: "A day",
  7: "A week",
  30: "30 days",
  182: "Six months",
  365: "A year",
  1826: "Five years",
};

/** Open the dialog that shows the player's limits and changes them. */
export function showLimits() {
  const { id, loss_limit, next_loss_limit, next_limit_from } = kiosk.player;
  const current = `You have ${describeLimit(loss_limit)} on a day's losses.`;
  const pending =
    next_limit_from &&
    ` From ${describeDay(next_limit_from)} you will have ${describeLimit(next_loss_limit)}.`;
  const limitField = moneyField("limit", "Daily loss limit", { value: loss_limit });
  const setLimit = (body) => saveLimit(id, "loss-limit", body);
  showDialog(
    "Your limits",
    el("p", {}, current, pending),
    el("p.soft", {}, "A lower limit binds from your next hand. A higher one waits a whole day."),
    form([limitField], "Set the limit", setLimit),
    loss_limit !== null && button("Remove the limit", () => showRemovalForm(id)),
    el("h3", {}, "Self-exclusion"),
    el(
      "p",
      {},
      "It stops your deposits, and your play after any hand that you are in. You can still withdraw.",
    ),
    button("Exclude yourself", () => showExclusionForm(id), "danger"),
  );
}

function showRemovalForm(playerId) {
  const text = el("p", {}, "Your limit stays until a whole day has passed. Then you have none.");
  const remove = () => saveLimit(playerId, "loss-limit", { limit: null });
  showForm("Remove the limit", [text], "Remove it", remove);
}

function showExclusionForm(playerId) {
  const period = choiceField("days", "For", EXCLUSION_DAYS, Number);
  const confirmation = checkboxField(
    "sure",
    "I understand that this cannot be undone or shortened",
  );
  confirmation.control.required = true;
  const exclude = ({ days }) => saveLimit(playerId, "exclusion", { days });
  showForm("Exclude yourself", [period, confirmation], "Exclude me", exclude);
}

function describeDay(day) {
  const options = { day: "numeric", month: "long", timeZone: "UTC" };
  return new Date(day).toLocaleDateString(kiosk.room.locale, options);
}

function describeLimit(limit) {
  return limit === null ? "no limit" : `a limit of ${formatMoney(limit)}`;
}

async function saveLimit(playerId, route, body) {
  await api.post(`players/${playerId}/${route}/`, body);
  kiosk.restart();
}
