// Lets a player dispute a hand, follow the case, and add to it.

import { showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { form, moneyField, textField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { humanize } from "../shared/text.js";
import { api } from "./session.js";

const STATUS_TEXT = {
  open: "It is being looked into.",
  awaiting_approval: "It is being looked into.",
  upheld: "It was upheld.",
  rejected: "It was not upheld.",
};
const EVENT_HEADINGS = {
  opened: "You said",
  statement: "You said",
  recheck: "The automatic re-check",
};

const statementField = (name, label) => textField(name, label, { maxlength: 4000 });

/** Draw a button that disputes a hand, or that shows the player's case if there is one already. */
export async function drawDisputeButton(handNumber, tournament) {
  const page = await api.get(`disputes/?hand=${handNumber}&order=newest`);
  const [dispute] = page.results;
  if (dispute) return button(`Your dispute: case ${dispute.id}`, () => showCase(dispute));
  return button("Dispute this hand", () => showDisputeForm(handNumber, tournament), "danger");
}

/** Open the form. A claim is of money, so none is asked for where a `tournament`'s chips were played. */
function showDisputeForm(handNumber, tournament) {
  const fields = [
    statementField("statement", "What went wrong?"),
    !tournament &&
      moneyField("claimed", "What should you have had? Leave it empty if you do not know", {
        required: false,
      }),
  ];
  showForm(`Dispute hand ${handNumber}`, fields, "Send", async (values) => {
    showCase(await api.post("disputes/", { hand: handNumber, ...values }));
  });
}

function showCase({ id, status, cash_due, events }) {
  async function addStatement(values) {
    showCase(await api.post(`disputes/${id}/words/`, values));
  }
  const cashNote = cash_due > 0 && ` The cashier has ${formatMoney(cash_due)} for you.`;
  showDialog(
    `Case ${id}`,
    el("p.note", {}, STATUS_TEXT[status], cashNote),
    events.map(drawCaseEvent),
    form([statementField("text", "Anything to add?")], "Add", addStatement),
  );
}

function drawCaseEvent({ kind, text, data }) {
  const amount = data.amount > 0 && formatMoney(data.amount);
  const findings = (data.findings ?? []).map((finding) => finding.says);
  const lines = [text, amount, ...findings].filter(Boolean);
  return [
    el("h3", {}, EVENT_HEADINGS[kind] ?? humanize(kind)),
    lines.map((line) => el("p", {}, line)),
  ];
}
