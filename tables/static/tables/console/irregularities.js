// Lets the dealer report an irregularity, such as an exposed card, and shows the ruling on it.

import { withSuitSymbols } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { closeDialogs, showDialog } from "../shared/dialogs.js";
import { button, el, setChildren } from "../shared/dom.js";
import { checkboxField } from "../shared/forms.js";
import { QUESTIONS } from "./irregularity-questions.js";
import { table } from "./table-client.js";
import { undo } from "./undoing.js";

export const LABELS = {
  exposed: "Card exposed",
  faced: "Card face up in the pack",
  count: "Wrong card count",
  misdealt: "Misdealt",
  duplicate: "Duplicate card",
  premature: "Board too soon",
  early: "Out of turn",
  miscount: "Wrong draw",
  ask: "Draw corrected",
};

/** Draw a button for each kind of report that the view offers now. */
export function drawReportButtons() {
  return table.view.reports.map((offer) =>
    button(LABELS[offer.kind], () => showReportDialog(offer), "", { title: offer.meaning }),
  );
}

/** Ask a report's questions one by one, and then send it. */
function showReportDialog(offer) {
  const hand = table.currentHand;
  const questions = QUESTIONS[offer.kind];
  const emptyReport = { hand: hand.number, kind: offer.kind };
  const questionArea = el("div");
  const preview = checkboxField("preview", "Show me the ruling before it is made");
  const errorNote = el("p.note.bad", { role: "alert", hidden: true });

  function askFrom(index, report) {
    if (index === questions.length) {
      runCommand(() => submit(report), startAgain);
      return;
    }
    const drawQuestion = questions[index];
    const onAnswer = (answer) => askFrom(index + 1, { ...report, ...answer });
    setChildren(questionArea, drawQuestion({ hand, offer, report, onAnswer, submit }));
  }

  function submit(report) {
    // A report with no questions is always previewed, so that one stray tap makes no ruling.
    if (preview.read() || questions.length === 0) return previewRuling(report);
    return makeRuling(report);
  }

  function startAgain(error) {
    errorNote.textContent = withSuitSymbols(error.message);
    errorNote.hidden = false;
    if (questions.length > 0) askFrom(0, emptyReport);
  }

  showDialog(offer.meaning, errorNote, questionArea, preview.node);
  askFrom(0, emptyReport);
}

function drawRuling(ruling) {
  return [
    el("p.note", { role: "status" }, el("b", {}, withSuitSymbols(ruling.instruction))),
    el("p.soft", {}, ruling.reason),
  ];
}

async function previewRuling(report) {
  const ruling = await table.post("reports/preview", report);
  const confirm = button("Make this ruling", () => runCommand(() => makeRuling(report)), "primary");
  showDialog("The ruling would be", drawRuling(ruling), confirm);
}

async function makeRuling(report) {
  await table.send("reports", report);
  const done = button("Done", closeDialogs, "primary");
  const takeBack = button("That was a slip", undoRuling, "quiet");
  const ruling = table.currentHand.rulings.at(-1);
  showDialog("The ruling", drawRuling(ruling), el(".row", {}, done, takeBack));
}

function undoRuling() {
  closeDialogs();
  undo();
}
