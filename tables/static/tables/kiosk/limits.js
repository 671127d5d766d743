// A player's own limits: a daily loss limit, and self-exclusion.

import { ask, checkField, choiceField, form, moneyField, show } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { money } from "../shared/money.js";
import { api, kiosk } from "./session.js";

const PERIODS = { 1: "A day", 7: "A week", 30: "30 days", 182: "Six months", 365: "A year", 1826: "Five years" };

export function showLimits() {
  const { id, loss_limit, next_loss_limit, next_limit_from } = kiosk.player;
  const told = (limit) => (limit === null ? "no limit" : `a limit of ${money(limit)}`);
  const send = (route, body) => api.post(`players/${id}/${route}/`, body).then(kiosk.restart);
  const sure = checkField("sure", "I understand that this cannot be undone or shortened");
  sure.node.querySelector("input").required = true;
  const exclude = () => ask("Exclude yourself", [choiceField("days", "For", PERIODS, Number), sure], "Exclude me", ({ days }) => send("exclusion", { days }));
  show(
    "Your limits",
    el("p", {}, `You have ${told(loss_limit)} on a day's losses.`, next_limit_from && ` From ${next_limit_from} you will have ${told(next_loss_limit)}.`),
    el("p.soft", {}, "A lower limit binds at once. A higher one waits for a whole day to pass."),
    form([moneyField("limit", "Daily loss limit. Leave it empty for none", { required: false })], "Set the limit", ({ limit = null }) => send("loss-limit", { limit })),
    el("h3", {}, "Self-exclusion"),
    el("p", {}, "It stops your play and your deposits at once. You can always withdraw your money."),
    button("Exclude yourself", exclude, "danger"),
  );
}
