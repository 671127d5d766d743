// Draws the kiosk's action panel while it is not the player's turn.

import { drawCards, markWildCards } from "../shared/cards.js";
import { drawClock } from "../shared/clock.js";
import { runCommand } from "../shared/commands.js";
import { button, el, promptRow } from "../shared/dom.js";
import { drawResult } from "../shared/hand-summary.js";
import { describeNextButton } from "../shared/notices.js";
import { describeWait } from "../shared/text.js";
import { findBySeat } from "../shared/view.js";
import { showBuyInForm } from "./buy-in.js";
import { explainKeptOut } from "./kept-out.js";
import { drawRows } from "./rows.js";

/** Draw what a TableClient's table is waiting for, with the last result or the player's cards. */
export function drawWaiting(table) {
  const { view } = table;
  const keptOut = explainKeptOut(table);
  const clock = drawClock({ deadline: view.next_deal_at }, view.pause_seconds);
  const title = keptOut?.title ?? waitingTitle(view);
  const isAway = view.tournament && table.ownSeat?.sitting_out;
  return [
    table.tournamentSeat.drawNews() ?? [
      promptRow(title, clock, keptOut?.buttons, drawWaysToPlay(table)),
      keptOut && el("p.note.brief", {}, keptOut.text),
      isAway && el("p.note.bad.brief", {}, "You are away. You post and fold until you come back."),
    ],
    view.hand?.result ? drawResult(view.hand, view.side_bet) : drawOwnCards(view),
  ];
}

function waitingTitle(view) {
  if (view.floor_call) return "The floor has been called";
  if (view.turns.length > 0) return describeWait(view);
  if (view.steering?.hold) return view.steering.hold_reason;
  if (view.setup_request) return "The table waits for a supervisor's approval";
  if (view.next_deal_at) return describeNextButton(view) ?? "Next hand";
  if (view.status !== "open") return `The table is ${view.status}`;
  if (view.unfollowed) return "Play is at the table, not on this screen";
  return view.kind === "live" ? "Waiting for the dealer" : "Waiting for players";
}

/** Draw the buttons that get a player a seat, or somebody to play against. */
function drawWaysToPlay(table) {
  const { view, ownSeat, isFull } = table;
  const commandButton = (label, command) => button(label, () => runCommand(command), "primary");
  return [
    table.maySit && button("Sit down", () => showBuyInForm(table), "primary"),
    !ownSeat &&
      isFull &&
      !view.tournament &&
      commandButton("Join the waiting list", () => table.joinWaitingList()),
    ownSeat?.sitting_out &&
      (!view.kept_out || view.tournament) &&
      commandButton("Come back", () => table.sendForSeat("come-back")),
    table.mayAddBots &&
      view.seats_taken === 1 &&
      commandButton("Play with bots", () => table.addBots()),
  ];
}

function drawOwnCards(view) {
  const player = view.hand && findBySeat(view.hand.players, view.your_seat);
  if (!player || player.status === "out") return null;
  if (player.rows) return drawRows(player.rows);
  const cards = drawCards([...player.down, ...player.up, ...player.aside]);
  return markWildCards(el("p.held", {}, cards), view.hand);
}
