// A player's tournaments: their tiles in the lobby, their terms, and entering one.

import { formatChips } from "../shared/amounts.js";
import { runCommand } from "../shared/commands.js";
import { closeDialogs, showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { formatPlace } from "../shared/tournaments.js";
import { api, kiosk } from "./session.js";

const PAYMENTS = {
  to_sign: "It waits for a supervisor's signature.",
  refused: "It has not been approved. Ask a supervisor.",
  at_cage: "Collect it at the cashier.",
  paid: "It has been paid.",
};

/** Draw the tournaments that the player can enter, is in, or has lately played. */
export function drawTournamentTiles(tournaments) {
  const isOwn = ({ own }) => own && own.status !== "refunded";
  const shown = tournaments.filter((each) => each.may_enter || each.own);
  if (shown.length === 0) return null;
  return [
    el(".heading", {}, el("h2", {}, "Tournaments")),
    el(
      ".tiles",
      {},
      shown.map((each) => drawTile(each, isOwn(each))),
    ),
  ];
}

function drawTile(tournament, isOwn) {
  const { id, name, price, terms, own } = tournament;
  const isIn = isOwn && own.status !== "out";
  const content = [
    el("strong", {}, name),
    isIn ? el("span.tag.good", {}, "You are in") : el("span.tag", {}, formatMoney(price)),
    el(
      "span.wide",
      {},
      isOwn || (own && !tournament.may_enter)
        ? describeStanding(tournament)
        : describeStart(tournament),
    ),
    el("small.wide", {}, `${kiosk.gameOf(terms.game).name}, ${terms.kind}`),
  ];
  const open = () => runCommand(() => showTournament(id));
  return button(content, open, "tile", { "data-key": `tournament ${id}` });
}

function describeStart({ starts_at, started_at, entries, terms }) {
  if (started_at) return "It has started.";
  if (!starts_at) return `It starts when ${terms.most_players} have entered. So far: ${entries}.`;
  const format = {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  };
  return `It starts on ${new Date(starts_at).toLocaleString(kiosk.room.locale, format)}.`;
}

/** Say where the player's latest entry stands. */
export function describeStanding(tournament) {
  const { own, status } = tournament;
  if (status === "cancelled") return "It was cancelled, and your entry was refunded.";
  if (own.status === "refunded") return "Your entry was refunded.";
  if (own.alternate)
    return `You are alternate ${own.alternate}. If no seat comes free, you are refunded.`;
  if (own.status === "waiting") return describeStart(tournament);
  if (own.status === "playing") return `You are at table ${own.table_number}, seat ${own.seat}.`;
  if (!own.place) return "You are out. Your place is not known yet.";
  const finish = `You ${own.tied ? "tied for" : "finished"} ${formatPlace(own.place)}`;
  if (!own.payment) return `${finish}.`;
  const bounties = own.bounties ? `, with ${formatMoney(own.bounties)} in bounties` : "";
  return `${finish}, and won ${formatMoney(own.prize + own.bounties)}${bounties}. ${PAYMENTS[own.payment]}`;
}

/** Open the dialog of one tournament, with what the player can do in it. */
export async function showTournament(id) {
  const tournament = await api.get(`tournaments/${id}/`);
  const { name, own, rules, pool, pool_is_fixed, prizes, entries } = tournament;
  const places = prizes.map((prize, index) => `${formatPlace(index + 1)} ${formatMoney(prize)}`);
  showDialog(
    name,
    el("p.note", {}, own ? describeStanding(tournament) : describeStart(tournament)),
    drawDeal(tournament, () => showTournament(id)),
    el("p", {}, rules.join(" ")),
    el(
      "p",
      {},
      `Entries: ${entries}. Prize pool${pool_is_fixed ? "" : " so far"}: ${formatMoney(pool)}.`,
    ),
    el("p", {}, places.join(" · ")),
    !tournament.ended_at &&
      el(
        "p.soft",
        {},
        "Once play starts you are always dealt in. If you are away, you post and fold.",
      ),
    el(".row", {}, drawChoices(tournament)),
    el("details", {}, el("summary.check", {}, "Levels"), drawLevels(tournament.terms.levels)),
  );
}

function drawLevels(levels) {
  const describe = ({ small, big, ante }) =>
    big
      ? `${formatChips(small)} / ${formatChips(big)}${ante ? `, ante ${formatChips(ante)}` : ""}`
      : "Break";
  const drawRow = (level) =>
    el(
      "tr",
      {},
      el("td", {}, describe(level)),
      el("td", {}, `${Math.ceil(level.seconds / 60)} min`),
    );
  return el("table", {}, el("tbody", {}, levels.map(drawRow)));
}

function drawChoices(tournament) {
  const { id, own, may_enter, price, terms, started_at } = tournament;
  const isIn = ["waiting", "playing"].includes(own?.status);
  async function showAgain() {
    await showTournament(id);
    kiosk.showLobby(); // Which takes the player to any new seat.
  }
  async function send(route) {
    await api.post(`tournaments/${id}/${route}`);
    await showAgain();
  }
  function goToTable() {
    closeDialogs();
    kiosk.showTable(own.table);
  }
  const verb = own?.status === "out" ? "Re-enter" : "Enter";
  const mayLeave = isIn && (own.status === "waiting" || !started_at);
  return [
    may_enter &&
      button(`${verb} for ${formatMoney(price)}`, () => runCommand(() => send("entries/"))),
    own?.table && terms.kind === "electronic" && button("Go to your table", goToTable, "primary"),
    isIn && terms.kind === "live" && drawPurchases(tournament, showAgain),
    mayLeave &&
      button("Take my entry back", () => runCommand(() => send(`entries/${own.number}/refund/`))),
  ];
}

/** Draw the buttons that buy more chips, each with its price. `onBought()` follows a purchase. */
export function drawPurchases({ id, own, terms }, onBought) {
  function drawOffer(name, route, { cost, chips }) {
    async function buy() {
      await api.post(`tournaments/${id}/entries/${own.number}/${route}/`);
      await onBought();
    }
    const about = el("p", {}, `${formatChips(chips)} chips, which play from the next hand.`);
    const confirm = () => showForm(name, [about], `Pay ${formatMoney(cost)}`, buy);
    // With no chips the player has only seconds, and a dialog would hide the clock.
    if (own.rebuy_by)
      return button(`Pay ${formatMoney(cost)} for ${formatChips(chips)} chips`, () =>
        runCommand(buy),
      );
    return button(`${name}, ${formatMoney(cost)}`, confirm);
  }
  return [
    own.may_rebuy && drawOffer("Rebuy", "rebuy", terms.rebuy),
    own.may_add_on && drawOffer("Add-on", "add-on", terms.add_on),
  ];
}

/** Draw a deal that is proposed to the player, if there is one. `onAnswer()` follows an answer. */
export function drawDeal({ id, own, deal, status }, onAnswer) {
  const share = status === "running" && deal?.shares.find(({ entry }) => entry === own?.number);
  if (!share) return null;
  function drawAnswer(label, agrees) {
    async function answer() {
      await api.post(`tournaments/${id}/entries/${own.number}/answer/`, {
        deal: deal.number,
        agrees,
      });
      await onAnswer();
    }
    return button(label, () => runCommand(answer));
  }
  const describe = (each) =>
    `${each === share ? "You" : each.initials} ${formatMoney(each.amount)}${each.agreed ? " (agreed)" : ""}`;
  const method = deal.method === "icm" ? "ICM" : "chips";
  return [
    el(
      "p",
      {},
      `A deal by ${method} ends the tournament if all agree: ${deal.shares.map(describe).join(" · ")}`,
    ),
    el(
      ".row.moves",
      {},
      drawAnswer("No deal: play on", false),
      !share.agreed && drawAnswer(`Agree to ${formatMoney(share.amount)}`, true),
    ),
  ];
}
