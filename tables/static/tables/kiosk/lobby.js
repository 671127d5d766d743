// Draws the lobby: promotions, tournaments, the tables, and the player's places on lists.

import { withUnit } from "../shared/amounts.js";
import { runCommand } from "../shared/commands.js";
import { button, el } from "../shared/dom.js";
import { describeStakes } from "../shared/text.js";
import { isOwnTurn } from "./alerts.js";
import { drawPromotionTiles } from "./promotions.js";
import { api, kiosk } from "./session.js";
import { drawTournamentTiles } from "./tournaments.js";

/** Draw the lobby for the player in `me`. Choosing a table calls `onOpenTable(id)`. */
export function drawLobby(me, tables, waitingEntries, { funds, tournaments }, onOpenTable) {
  const excludedUntil = me.player?.excluded_until;
  const barredUntil = me.player?.barred_until;
  return el(
    ".sheet",
    {},
    !excludedUntil && !barredUntil && drawPromotionTiles(funds),
    !excludedUntil && !barredUntil && drawTournamentTiles(tournaments),
    el(".heading", {}, el("h1", {}, "Choose a table")),
    excludedUntil && drawExclusion(excludedUntil),
    barredUntil && drawBar(barredUntil),
    waitingEntries.map(drawWaitingEntry),
    !excludedUntil && !barredUntil && drawTiles(me, tables, onOpenTable),
  );
}

function describeMoment(moment) {
  const format = { dateStyle: "long", timeStyle: "short" };
  return new Date(moment).toLocaleString(kiosk.room.locale, format);
}

function drawExclusion(excludedUntil) {
  const until = describeMoment(excludedUntil);
  return el(
    "p.note",
    {},
    `You have excluded yourself until ${until}. The cashier pays out your balance.`,
  );
}

function drawBar(barredUntil) {
  const until = describeMoment(barredUntil);
  return el("p.note", {}, `You are barred until ${until}. The cashier pays out your balance.`);
}

/** Draw a place on a list. A seat that is held is announced above every screen, by alerts.js. */
function drawWaitingEntry({ number, game, place, held_at, must_move }) {
  if (must_move) return null;
  async function leaveList() {
    await api.post(`waiting/${number}/leave/`);
    kiosk.showLobby();
  }
  const position = held_at ? "have been called from" : `are number ${place} on`;
  const text = `You ${position} the list for ${kiosk.gameOf(game).name}.`;
  const leave = button("Leave the list", () => runCommand(leaveList));
  return el("p.note.row", {}, el("span.grow", {}, text), leave);
}

/** Draw the tables where the player has a seat, and then the other open electronic ones. */
function drawTiles(me, tables, onOpenTable) {
  const ownView = (table) => me.tables.find(({ id }) => id === table.id);
  const isOpen = (table) =>
    table.kind === "electronic" && table.status === "open" && !table.tournament;
  const own = tables.filter(ownView);
  const others = tables.filter((table) => !ownView(table) && isOpen(table));
  const tiles = [...own, ...others].map((table) => drawTile(table, ownView(table), onOpenTable));
  return el(".tiles", {}, tiles);
}

function drawTag(table, ownView) {
  if (!ownView) return el("span.tag", {}, `${table.seats_taken} of ${table.seat_count}`);
  if (isOwnTurn(ownView)) return el("span.tag.bad", {}, "Your turn");
  return el("span.tag.good", {}, "Your seat");
}

/** Draw a table's tile. `ownView` is the player's view of it, if they sit there. */
function drawTile(table, ownView, onOpenTable) {
  const gameNames = table.games.map(({ game }) => kiosk.gameOf(game).name);
  const content = [
    el("strong", {}, gameNames.join(", ")),
    drawTag(table, ownView),
    el(
      "span.wide",
      {},
      withUnit(table.tournament, () => describeStakes(table)),
    ),
    el("small.wide", {}, table.name, table.promotional_drop && " · Promotions"),
  ];
  return button(content, () => onOpenTable(table.id), "tile", { "data-key": `table ${table.id}` });
}
