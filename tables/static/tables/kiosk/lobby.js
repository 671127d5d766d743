// Draws the lobby: the tables that a player may go to, and their places on waiting lists.

import { runCommand } from "../shared/commands.js";
import { button, el } from "../shared/dom.js";
import { describeStakes } from "../shared/text.js";
import { api, kiosk } from "./session.js";

/** Draw the lobby for the player in `me`. Choosing a table calls `onOpenTable(id)`. */
export function drawLobby(me, tables, waitingEntries, onOpenTable) {
  const excludedUntil = me.player?.excluded_until;
  const barredUntil = me.player?.barred_until;
  return el(
    ".sheet",
    {},
    el(".heading", {}, el("h1", {}, "Choose a table")),
    excludedUntil && drawExclusion(excludedUntil),
    barredUntil && drawBar(barredUntil),
    waitingEntries.map((entry) => drawWaitingEntry(entry, onOpenTable)),
    !excludedUntil && !barredUntil && drawTiles(me, tables, onOpenTable),
  );
}

function drawExclusion(excludedUntil) {
  const until = new Date(excludedUntil).toLocaleString(kiosk.room.locale);
  return el(
    "p.note",
    {},
    `You have excluded yourself until ${until}. The cashier pays out your balance.`,
  );
}

function drawBar(barredUntil) {
  const until = new Date(barredUntil).toLocaleString(kiosk.room.locale);
  return el("p.note", {}, `You are barred until ${until}. The cashier pays out your balance.`);
}

function drawWaitingEntry(entry, onOpenTable) {
  const { number, game, place, held_at, held_seat, held_until } = entry;
  async function leaveList() {
    await api.post(`waiting/${number}/leave/`);
    kiosk.showLobby();
  }
  const gameName = kiosk.gameOf(game).name;
  if (entry.must_move) {
    return el("p.note.good", {}, `You are due to move to seat ${held_seat} at the main game.`);
  }
  const leave = button("Leave the list", () => runCommand(leaveList));
  if (!held_at) {
    const text = `You are number ${place} on the list for ${gameName}.`;
    return el("p.note.row", {}, el("span.grow", {}, text), leave);
  }
  const until = new Date(held_until).toLocaleTimeString(kiosk.room.locale);
  const text = `Seat ${held_seat} at ${gameName} is held for you until ${until}.`;
  const go = button("Go to the table", () => onOpenTable(held_at), "primary");
  return el("p.note.good.row", {}, el("span.grow", {}, text), go, leave);
}

/** Draw the tables where the player has a seat, and then the other open electronic ones. */
function drawTiles(me, tables, onOpenTable) {
  const isSeated = (table) => me.tables.some(({ id }) => id === table.id);
  const isOpen = (table) => table.kind === "electronic" && table.status === "open";
  const own = tables.filter(isSeated);
  const others = tables.filter((table) => !isSeated(table) && isOpen(table));
  const tiles = [...own, ...others].map((table) => drawTile(table, isSeated(table), onOpenTable));
  return el(".tiles", {}, tiles);
}

function drawTile(table, seated, onOpenTable) {
  const gameNames = table.games.map(({ game }) => kiosk.gameOf(game).name);
  const content = [
    el("strong", {}, gameNames.join(", ")),
    seated
      ? el("span.tag.good", {}, "Your seat")
      : el("span.tag", {}, `${table.seats_taken} of ${table.seat_count}`),
    el("span.wide", {}, describeStakes(table)),
    el("small.wide", {}, table.name),
  ];
  return button(content, () => onOpenTable(table.id), "tile", { "data-key": `table ${table.id}` });
}
