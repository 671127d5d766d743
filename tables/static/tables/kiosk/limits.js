// Lets a player set their own limits: a daily loss limit, and self-exclusion.

import { runCommand } from "../shared/commands.js";
import { closeDialogs, showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { checkboxField, form, moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { showConfirmation } from "../shared/toast.js";
import { api, kiosk } from "./session.js";

const DAY_MS = 24 * 60 * 60 * 1000;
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
  const { id, loss_limit } = kiosk.player;
  const limitField = moneyField("limit", "Daily loss limit", { value: loss_limit });
  const setLimit = (body) => saveLimit(id, body);
  showDialog(
    "Your limits",
    el("p", {}, describeLimits(kiosk.player)),
    el("p.soft", {}, "A lower limit binds from your next hand. A higher one waits a whole day."),
    form([limitField], "Set the limit", setLimit),
    el(
      ".row",
      {},
      loss_limit !== null && button("Remove the limit", () => showRemovalForm(id)),
      el("span.grow", {}, "To take a break from all play:"),
      button("Exclude yourself", () => showExclusionPeriods(id), "danger"),
    ),
  );
}

function showRemovalForm(playerId) {
  const text = el("p", {}, "Your limit stays until a whole day has passed. Then you have none.");
  const remove = () => saveLimit(playerId, { limit: null });
  showForm("Remove the limit", [text], "Remove it", remove);
}

function showExclusionPeriods(playerId) {
  const periods = Object.entries(EXCLUSION_DAYS).map(([days, label]) =>
    button(label, () => confirmExclusion(playerId, Number(days))),
  );
  showDialog(
    "Exclude yourself",
    el("p", {}, "For how long do you want to stop playing? You confirm it on the next screen."),
    el(".menu", {}, periods),
  );
}

/** Say what an exclusion means, and ask again. Only a tick and then a tap carry it out. */
function confirmExclusion(playerId, days) {
  const format = { dateStyle: "long", timeStyle: "short" };
  const until = new Date(Date.now() + days * DAY_MS).toLocaleString(kiosk.room.locale, format);
  const consequences = [
    `You cannot play or pay in here until ${until}.`,
    "Nobody can undo or shorten it: not you, and not the staff.",
    "You finish any hand that you are in. Chips on a kiosk's table then go back to your account.",
    "Your money stays yours, and the cashier pays it out when you ask.",
  ];
  const understood = checkboxField("sure", "I understand that this cannot be undone or shortened");
  const exclude = () => runCommand(() => saveExclusion(playerId, days));
  const confirm = button("Exclude me", exclude, "danger", { disabled: true });
  understood.control.onchange = () => {
    confirm.disabled = !understood.read();
  };
  showDialog(
    `Exclude yourself for ${EXCLUSION_DAYS[days].toLowerCase()}?`,
    el(
      "ul",
      {},
      consequences.map((line) => el("li", {}, line)),
    ),
    understood.node,
    el(".menu", {}, button("Do not exclude me", closeDialogs), confirm),
  );
}

function describeLimits({ loss_limit, next_loss_limit, next_limit_from }) {
  const current = `You have ${describeLimit(loss_limit)} on a day's losses.`;
  if (!next_limit_from) return current;
  const next = describeLimit(next_loss_limit);
  return `${current} From ${describeDay(next_limit_from)} you will have ${next}.`;
}

function describeDay(day) {
  const options = { day: "numeric", month: "long", timeZone: "UTC" };
  return new Date(day).toLocaleDateString(kiosk.room.locale, options);
}

function describeLimit(limit) {
  return limit === null ? "no limit" : `a limit of ${formatMoney(limit)}`;
}

async function saveLimit(playerId, body) {
  const player = await api.post(`players/${playerId}/loss-limit/`, body);
  kiosk.restart();
  showConfirmation(`Saved. ${describeLimits(player)}`);
}

async function saveExclusion(playerId, days) {
  await api.post(`players/${playerId}/exclusion/`, { days });
  kiosk.restart();
}
