// Draws the column beside the kiosk's table: its name, the player's menu, and the hand so far.

import { withSuitSymbols } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { textField } from "../shared/forms.js";
import { drawEvents } from "../shared/hand-summary.js";
import { formatMoney } from "../shared/money.js";
import { drawNotices } from "../shared/notices.js";
import { describeStakes } from "../shared/text.js";
import { showAddChipsForm } from "./buy-in.js";
import { drawTablePromotions } from "./promotions.js";
import { showPayTable, showRules } from "./rules.js";
import { kiosk } from "./session.js";
import { drawStraddleButton, drawStraddleNote } from "./straddles.js";

/** Draw the sidebar for a TableClient. */
export function drawSidebar(table) {
  const { view, ownSeat } = table;
  const ruling = view.hand?.rulings.at(-1);
  const menu = [
    button("Rules", () => showRules(view)),
    kiosk.gameOf(view.game).banked &&
      button("Pay table", () => runCommand(() => showPayTable(view))),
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
    table.tournamentSeat.drawSummary(),
    drawTablePromotions(table),
    table.lastHand.draw(),
    drawNotices(view),
    drawStraddleNote(table),
    table.isRunOnce && el("p.note.brief", {}, "Not all agreed, so it is run once."),
    ownSeat?.leaving && el("p.note", {}, "You leave when this hand ends."),
    ruling && !view.hand.result && el("p.note", {}, withSuitSymbols(ruling.instruction)),
    el("ol.story", { "aria-label": "The hand so far", tabindex: 0 }, drawEvents(view.hand)),
  ];
}

function drawSeatButtons(table) {
  const { view, ownSeat } = table;
  const movesOwnChips = view.kind === "electronic" && !view.tournament;
  const run = (route, body) => runCommand(() => table.sendForSeat(route, body));
  const stayOrLeave = ownSeat.leaving
    ? button("Stay", () => run("come-back"))
    : button("Leave", () => run("leave", { after_hand: true }), "danger");
  return [
    movesOwnChips && button("Add chips", () => showAddChipsForm(table)),
    !ownSeat.sitting_out && button("Sit out", () => run("sit-out")),
    drawStraddleButton(table),
    view.bomb_pot?.may_request && button("Ask for a bomb pot", () => showBombPotForm(table)),
    table.mayAddBots && button("Add bots", () => runCommand(() => table.addBots())),
    !view.floor_call && button("Call the floor", () => showFloorCallForm(table)),
    movesOwnChips && stayOrLeave,
  ];
}

function showBombPotForm(table) {
  const ante = formatMoney(table.view.bomb_pot.ante);
  const text = `Before the next hand, each player is asked to ante ${ante} or to sit it out.`;
  showForm("Ask for a bomb pot", [el("p", {}, text)], "Ask the table", () =>
    table.send("bomb-pot"),
  );
}

function showFloorCallForm(table) {
  const fields = [textField("reason", "What is wrong?")];
  showForm("Call the floor", fields, "Call the floor", (body) => table.send("floor-call", body));
}
