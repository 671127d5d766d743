// The dialogs that list a player's past hands and show one of them.

import { formatAmount, formatSignedAmount, withUnit } from "../shared/amounts.js";
import { drawCards, knownCards } from "../shared/cards.js";
import { runCommand } from "../shared/commands.js";
import { showDialog } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { drawEvents, drawResult } from "../shared/hand-summary.js";
import { formatSignedMoney } from "../shared/money.js";
import { drawTableLayout } from "../shared/table-layout.js";
import { findBySeat } from "../shared/view.js";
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
  const rows = page.results.map((summary) =>
    withUnit(summary.tournament, () => drawHandRow(summary, cursor)),
  );
  const list = rows.length > 0 ? el("table", {}, el("tbody", {}, rows)) : el("p", {}, "None yet.");
  const showOlder = () => runCommand(() => showPastHands(page.next));
  showDialog("Your past hands", list, page.next && el("p", {}, button("Older", showOlder)));
}

function drawHandRow(summary, cursor) {
  const open = () => runCommand(() => showListedHand(summary, cursor));
  const isVoid = summary.status === "void" && summary.net === 0;
  const net = summary.tracking === "full" ? formatSignedAmount(summary.net) : "Not followed";
  const unit = summary.tournament && summary.tracking === "full" ? " chips" : "";
  const outcome = isVoid ? "Void" : net + unit;
  const parts = describeParts(summary).map((part) => el("div", {}, el("small", {}, part)));
  return el(
    "tr",
    {},
    el("td", {}, button(`Hand ${summary.hand}`, open, "quiet")),
    el("td", {}, formatTime(summary.ended_at)),
    el(
      "td",
      {},
      kiosk.gameOf(summary.game).name,
      el("div", {}, el("small", {}, summary.table_name)),
    ),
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
    const format = name === "awards" ? formatSignedMoney : formatSignedAmount;
    return `${label}${held} ${format(parts[name])}`;
  });
}

/** Draw what the player won or lost in all, with its parts. */
function drawNet({ net, parts }) {
  const described = describeParts({ parts }).join(" · ");
  return el(
    "p",
    {},
    el("b", {}, `Your net: ${formatSignedAmount(net)}`),
    described && ` (${described})`,
  );
}

function netClass(net) {
  if (net > 0) return "gain";
  if (net < 0) return "loss";
  return "";
}

/** Show how a hand in the list ended. `cursor` is the page of the list to go back to. */
async function showListedHand(summary, cursor) {
  const back = button("Back", () => runCommand(() => showPastHands(cursor)));
  const isFollowed = summary.tracking === "full";
  if (isFollowed && summary.status !== "unverified") {
    await showPastHand(await api.get(`hands/${summary.hand}/`), { back, seat: summary.seat });
    return;
  }
  const note = isFollowed
    ? "The dealer recorded only its result."
    : "You were dealt in. The table did not record its cards or bets.";
  const buttons = el(".row", {}, back, await drawDisputeButton(summary.hand, summary.tournament));
  const net = isFollowed && withUnit(summary.tournament, () => drawNet(summary));
  showDialog(`Hand ${summary.hand}`, drawPlace(summary), el("p", {}, note), net, buttons);
}

/**
 * Show a finished hand, as `hands/{number}/` gives it, with any button to go `back`. `seat` is
 * needed only where the player sat without giving a PIN, as the hand then does not name it.
 */
export async function showPastHand(hand, { back, seat = hand.your_seat } = {}) {
  const dispute = await drawDisputeButton(hand.number, hand.tournament);
  const mayCheck = hand.commitment && hand.your_seat;
  const check = mayCheck && button("Check this hand", () => showReceipt(hand.number));
  const own = findBySeat(hand.result.seats, seat);
  const seats = hand.result.seats.map((each) => ({
    ...each,
    side_bet: Boolean(findBySeat(hand.side_bets, each.seat)),
  }));
  const seatCount = Math.max(...seats.map((each) => each.seat));
  const view = { hand, seats, turns: [], your_seat: seat, seat_count: seatCount };
  const drawContent = () => [
    drawPlace(hand),
    drawResult(hand),
    drawOwnCards(findBySeat(hand.players, seat)),
    drawSideBet(findBySeat(hand.side_bets, seat), own.parts),
    drawNet(own),
    el(".row", {}, back, check, dispute),
    el(".stage", {}, drawTableLayout(view, { legend: kiosk.gameOf(hand.game).name })),
    el(
      "details",
      {},
      el("summary.check", {}, "Every move"),
      el("ol.story", { tabindex: 0 }, drawEvents(hand)),
    ),
  ];
  showDialog(`Hand ${hand.number}`, withUnit(hand.tournament, drawContent));
}

/** Draw which game a hand was, and where and when it was played. */
function drawPlace({ game, table_name, ended_at }) {
  return el("p.soft", {}, `${kiosk.gameOf(game).name} · ${table_name} · ${formatTime(ended_at)}`);
}

/** Draw the cards that the player ended with or folded, and those that they discarded. */
function drawOwnCards({ down, up, aside, discards }) {
  const groups = [
    ["Your cards", knownCards([...down, ...up, ...aside])],
    ["Your discards", knownCards(discards)],
  ];
  const known = groups.filter(([, cards]) => cards.length > 0);
  return known.map(([label, cards]) => el("p.own-cards", {}, `${label} `, drawCards(cards)));
}

function drawSideBet(bet, { prize, side_bet: paid }) {
  if (!bet) return null;
  let outcome = paid ? "lost" : "was returned";
  if (prize > 0) outcome = `won ${formatAmount(prize)}`;
  return el("p", {}, `Your side bet of ${formatAmount(bet.amount)} ${outcome}.`);
}

function formatTime(moment) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  return new Date(moment).toLocaleString(kiosk.room.locale, style);
}
