// Draws the column beside the kiosk's table: its name, the player's menu, and the hand so far.

import { withSuitSymbols } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { textField } from "../shared/forms.js";
import { drawEvents } from "../shared/hand-summary.js";
import { describeStakes } from "../shared/text.js";
import { showAddChipsForm } from "./buy-in.js";
import { showPayTable, showRules } from "./rules.js";

/** Draw the sidebar for a TableClient. */
export function drawSidebar(table) {
  const { view, ownSeat } = table;
  const ruling = view.hand?.rulings.at(-1);
  const menu = [
    button("Rules", () => showRules(view)),
    view.pay_table && button("Pay table", () => runCommand(() => showPayTable(view))),
    ownSeat && drawSeatButtons(table),
  ];
  return [
    el(
      "div",
      {},
      el("h1", {}, view.name),
      el("p", {}, describeStakes(view)),
      el("small", {}, view.hand && `Hand ${view.hand.number}`),
    ),
    el(".menu", {}, menu),
    ownSeat?.leaving && el("p.note", {}, "You leave when this hand ends."),
    ruling && !view.hand.result && el("p.note", {}, withSuitSymbols(ruling.instruction)),
    el("ol.story", { "aria-label": "The hand so far" }, drawEvents(view.hand)),
  ];
}

function drawSeatButtons(table) {
  const { view, ownSeat } = table;
  const isElectronic = view.kind === "electronic";
  const run = (route, body) => runCommand(() => table.sendForSeat(route, body));
  const toggleStraddle = () => run("straddle", { straddles: !ownSeat.straddles });
  const stayOrLeave = ownSeat.leaving
    ? button("Stay", () => run("come-back"))
    : button("Leave", () => run("leave", { after_hand: true }), "danger");
  return [
    isElectronic && button("Add chips", () => showAddChipsForm(table)),
    !ownSeat.sitting_out && button("Sit out", () => run("sit-out")),
    "blind" in view.stakes &&
      button("Straddle", toggleStraddle, "", { "aria-pressed": String(ownSeat.straddles) }),
    table.mayAddBots && button("Add bots", () => runCommand(() => table.addBots())),
    !view.floor_call && button("Call the floor", () => showFloorCallForm(table)),
    isElectronic && stayOrLeave,
  ];
}

function showFloorCallForm(table) {
  const fields = [textField("reason", "What is wrong?")];
  showForm("Call the floor", fields, "Call the floor", (body) => table.send("floor-call", body));
}
