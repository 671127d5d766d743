// Draws the kiosk's action panel while it is not the player's turn.

import { drawCards } from "../shared/cards.js";
import { drawClock } from "../shared/clock.js";
import { runCommand } from "../shared/commands.js";
import { button, el, promptRow } from "../shared/dom.js";
import { drawResult } from "../shared/hand-summary.js";
import { describeCosts, describeNextButton } from "../shared/notices.js";
import { describeStakes, describeWait } from "../shared/text.js";
import { findBySeat } from "../shared/view.js";
import { showAddChipsForm, showBuyInForm } from "./buy-in.js";
import { kiosk } from "./session.js";

const CHANGES = {
  moved: "You were moved to a table with other games or stakes",
  stakes_changed: "This table's stakes have changed",
};

/** Draw what a TableClient's table is waiting for, with the last result or the player's cards. */
export function drawWaiting(table) {
  const { view } = table;
  if (view.floor_call) {
    return el(
      "p.note.bad",
      {},
      "The floor has been called. Play and the clocks stand still until a supervisor comes.",
    );
  }
  if (table.ownSeat?.must_agree) return drawNewStakes(table);
  const clock = drawClock({ deadline: view.next_deal_at }, view.pause_seconds);
  return [
    promptRow(waitingTitle(table), clock, drawWaysToPlay(table)),
    view.hand?.result ? drawResult(view.hand, view.side_bet) : drawOwnCards(view),
  ];
}

/** Draw why the player was sat out, what the table now plays for, and the way to agree. */
function drawNewStakes(table) {
  const { view, ownSeat } = table;
  const agree = () => runCommand(() => table.sendForSeat("come-back"));
  const nameOf = (code) => kiosk.gameOf(code).name;
  const otherGames = view.games
    .filter(({ game }) => game !== view.game)
    .map((entry) => `${nameOf(entry.game)}: ${describeStakes(entry)}`);
  const terms = [`${nameOf(view.game)}: ${describeCosts(view).join(" · ")}`, ...otherGames];
  const more = view.pay_table ? "Rules and Pay table" : "Rules";
  return [
    promptRow(CHANGES[ownSeat.must_agree], button("Agree and come back", agree, "primary")),
    el("p.note", {}, `${terms.join(". ")}.`),
    el("p.soft", {}, `You sit out until you agree. Tap ${more} for the details.`),
  ];
}

function waitingTitle({ view, ownSeat }) {
  if (ownSeat?.stopped && !ownSeat.in_hand) return "You have reached your limit for today";
  if (ownSeat?.sitting_out) return "You are sitting out";
  if (view.turns.length > 0) return describeWait(view);
  if (view.setup_request) return "The table waits for a supervisor's approval";
  if (view.next_deal_at) return describeNextButton(view) ?? "Next hand";
  if (view.unfollowed && view.status === "open") return "Play is at the table, not on this screen";
  return view.status === "open" ? "Waiting for players" : `The table is ${view.status}`;
}

/** Draw a button for whatever would get the player into the next hand. */
function drawWaysToPlay(table) {
  const { view, ownSeat, isFull } = table;
  const needsChips = ownSeat?.stack === 0 && !ownSeat.in_hand && view.kind === "electronic";
  const commandButton = (label, command) => button(label, () => runCommand(command), "primary");
  return [
    table.maySit && button("Sit down", () => showBuyInForm(table), "primary"),
    !ownSeat && isFull && commandButton("Join the waiting list", () => table.joinWaitingList()),
    ownSeat?.sitting_out && commandButton("Come back", () => table.sendForSeat("come-back")),
    needsChips && button("Add chips", () => showAddChipsForm(table), "primary"),
    table.mayAddBots &&
      view.seats_taken === 1 &&
      commandButton("Play with bots", () => table.addBots()),
  ];
}

function drawOwnCards(view) {
  const player = view.hand && findBySeat(view.hand.players, view.your_seat);
  if (!player || player.status === "out") return null;
  return el("p.held", {}, drawCards([...player.down, ...player.up, ...player.aside]));
}
