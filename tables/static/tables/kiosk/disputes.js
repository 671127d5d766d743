// A player's own disputes.

import { ask, form, moneyField, show, textField } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { money } from "../shared/money.js";
import { words } from "../shared/words.js";
import { api } from "./session.js";

const STATUSES = { open: "It is being looked into.", awaiting_approval: "It is being looked into.", upheld: "It was upheld.", rejected: "It was not upheld." };
const statement = (name, label) => textField(name, label, { maxlength: 4000 });

/** Opens a case on the hand, or shows the one that there is. */
export async function disputeButton(hand) {
  const [existing] = (await api.get(`disputes/?hand=${hand}&order=newest`)).results;
  if (existing) return button(`Your dispute: case ${existing.id}`, () => showCase(existing));
  const fields = () => [statement("statement", "What went wrong?"), moneyField("claimed", "What should you have had? Leave it empty if you do not know", { required: false })];
  const open = async (body) => showCase(await api.post("disputes/", { hand, ...body }));
  return button("Dispute this hand", () => ask(`Dispute hand ${hand}`, fields(), "Send", open), "danger");
}

function showCase({ id, status, cash_due, events }) {
  const drawEvent = ({ kind, text, data }) => [
    el("h3", {}, { opened: "You said", statement: "You said", recheck: "The automatic re-check" }[kind] ?? words(kind)),
    [text, data.amount > 0 && money(data.amount), ...(data.findings ?? []).map(({ says }) => says)].filter(Boolean).map((line) => el("p", {}, line)),
  ];
  const add = async (body) => showCase(await api.post(`disputes/${id}/words/`, body));
  show(
    `Case ${id}`,
    el("p.note", {}, STATUSES[status], cash_due > 0 && ` The cashier has ${money(cash_due)} for you.`),
    events.map(drawEvent),
    form([statement("text", "Anything to add?")], "Add", add),
  );
}
