// Reports an irregularity in a hand that is not followed. The service asks for the facts it needs.

import { withSuitSymbols } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { closeDialogs, showDialog } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { LABELS } from "./irregularities.js";
import { table } from "./table-client.js";
import { showClockMenu } from "./unfollowed-clock.js";

/** Draw the sidebar's part: the clock, a button for each kind of report, and the last ruling. */
export function drawUnfollowedReports() {
  const { view, game } = table;
  const { playing, reports, ruling } = view.unfollowed;
  const isDealing = view.status === "open" && playing.length >= game.fewest_seats;
  if (!table.userIsDealer || view.floor_call || !isDealing) return null;
  const buttons = reports.map((offer) =>
    button(LABELS[offer.kind], () => startReport(offer), "", { title: offer.meaning }),
  );
  return [
    el(".menu", {}, button("Call the clock", showClockMenu)),
    buttons.length > 0 && [el("h3", {}, "Report"), el(".menu", {}, buttons)],
    ruling && el("p.note", {}, withSuitSymbols(ruling)),
  ];
}

function startReport(offer) {
  const report = { kind: offer.kind, facts: {} };
  if (!offer.needs_seat) {
    askNext(offer, report);
    return;
  }
  const seats = table.view.unfollowed.playing.map((seat) =>
    button(`Seat ${seat}`, () => askNext(offer, { ...report, seat })),
  );
  showDialog(offer.meaning, el("h3", {}, "Which player?"), el(".menu", {}, seats));
}

/** Show the next question that decides a report, or else the ruling for the dealer to make. */
function askNext(offer, report) {
  async function ask() {
    const { question, ruling } = await table.post("rulings/preview", report);
    if (ruling) return showRuling(report, ruling);
    const answer = (holds) => () =>
      askNext(offer, { ...report, facts: { ...report.facts, [question.fact]: holds } });
    const answers = el(".row.moves", {}, button("Yes", answer(true)), button("No", answer(false)));
    showDialog(offer.meaning, el("p.note", {}, el("b", {}, question.words)), answers);
  }
  const showRefusal = (error) =>
    showDialog(offer.meaning, el("p.note.bad", { role: "alert" }, error.message));
  runCommand(ask, showRefusal);
}

function showRuling(report, ruling) {
  async function make() {
    await table.send("rulings", report);
    closeDialogs();
  }
  showDialog(
    "The ruling",
    el("p.note", { role: "status" }, el("b", {}, withSuitSymbols(ruling.instruction))),
    ruling.reason && el("p.soft", {}, ruling.reason),
    button("Make this ruling", () => runCommand(make), "primary"),
  );
}
