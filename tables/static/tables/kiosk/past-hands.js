// The dialogs that list a player's past hands and show one of them.

import { runCommand } from "../shared/commands.js";
import { showDialog } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { drawEvents, drawResult } from "../shared/hand-summary.js";
import { formatSignedMoney } from "../shared/money.js";
import { drawTableLayout } from "../shared/table-layout.js";
import { drawDisputeButton } from "./disputes.js";
import { showReceipt } from "./receipts.js";
import { api, kiosk } from "./session.js";

// The parts of a net besides the play, by their names in the API.
const OTHER_PARTS = {
  side_bet: "Side bet",
  prize: "Jackpot prize",
  time_charge: "Time charge",
  corrections: "Corrections",
  awards: "Awards",
};

/** Show a page of the player's hands, the newest first. Without `cursor` it is the first page. */
export async function showPastHands(cursor) {
  const cursorParameter = cursor ? `&cursor=${cursor}` : "";
  const page = await api.get(
    `players/${kiosk.player.id}/hands/?order=newest&limit=10${cursorParameter}`,
  );
  const rows = page.results.map((summary) => drawHandRow(summary, cursor));
  const list = rows.length > 0 ? el("table", {}, el("tbody", {}, rows)) : el("p", {}, "None yet.");
  const showOlder = () => runCommand(() => showPastHands(page.next));
  showDialog("Your past hands", list, page.next && el("p", {}, button("Older", showOlder)));
}

function drawHandRow(summary, cursor) {
  const timeFormat = new Intl.DateTimeFormat(kiosk.room.locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = () => runCommand(() => showHand(summary, cursor));
  const isVoid = summary.status === "void" && summary.net === 0;
  const net = summary.tracking === "full" ? formatSignedMoney(summary.net) : "Not followed";
  const outcome = isVoid ? "Void" : net;
  const parts = describeParts(summary).map((part) => el("div", {}, el("small", {}, part)));
  return el(
    "tr",
    {},
    el("td", {}, button(`Hand ${summary.hand}`, open, "quiet")),
    el("td", {}, timeFormat.format(new Date(summary.ended_at))),
    el("td", {}, kiosk.games[summary.game].name),
    el("td.number", {}, el(`span.${netClass(summary.net)}`, {}, outcome), parts),
  );
}

/** Describe each part of a net, or none if it all came from the play. */
function describeParts({ parts, tracking = "full" }) {
  const others = Object.entries(OTHER_PARTS).filter(([name]) => parts[name] !== 0);
  if (others.length === 0) return [];
  const play = tracking === "full" ? [["play", "Play"]] : [];
  return [...play, ...others].map(([name, label]) => {
    const held = name === "prize" && parts.prize_held ? ", not yet paid" : "";
    return `${label}${held} ${formatSignedMoney(parts[name])}`;
  });
}

/** Draw what the player won or lost in all, with its parts. */
function drawNet({ net, parts }) {
  const described = describeParts({ parts }).join(" · ");
  return el(
    "p",
    {},
    el("b", {}, `Your net: ${formatSignedMoney(net)}`),
    described && ` (${described})`,
  );
}

function netClass(net) {
  if (net > 0) return "gain";
  if (net < 0) return "loss";
  return "";
}

/** Show how one hand ended. `cursor` is the page of the list to go back to. */
async function showHand(summary, cursor) {
  const back = button("Back", () => runCommand(() => showPastHands(cursor)));
  const footer = el(".row", {}, back, await drawDisputeButton(summary.hand));
  if (summary.tracking !== "full") {
    const note = el("p", {}, "You were dealt in. The table did not record its cards or bets.");
    showDialog(`Hand ${summary.hand}`, note, footer);
    return;
  }
  if (summary.status === "unverified") {
    const note = el("p", {}, "The dealer recorded only its result.");
    showDialog(`Hand ${summary.hand}`, note, drawNet(summary), footer);
    return;
  }
  const hand = await api.get(`hands/${summary.hand}/`);
  if (hand.commitment) footer.append(button("Check this hand", () => showReceipt(hand.number)));
  const { seats } = hand.result;
  const seatCount = Math.max(...seats.map(({ seat }) => seat));
  const view = { hand, seats, turns: [], your_seat: summary.seat, seat_count: seatCount };
  showDialog(
    `Hand ${hand.number}`,
    el(".stage", {}, drawTableLayout(view, { legend: kiosk.games[hand.game].name })),
    drawResult(hand),
    drawNet(seats.find(({ seat }) => seat === summary.seat)),
    el("details", {}, el("summary.check", {}, "Every move"), el("ol.story", {}, drawEvents(hand))),
    footer,
  );
}
