// The kiosk: a reference client that uses only the public API.

import { complain, oneAtATime } from "../shared/connection.js";
import { closeDialogs } from "../shared/dialogs.js";
import { button, el, fill, sleep } from "../shared/dom.js";
import { money } from "../shared/money.js";
import { stakesOf } from "../shared/words.js";
import { drawEnrolment, drawSignIn } from "./gates.js";
import { signOut } from "./idle.js";
import { showLimits } from "./limits.js";
import { showPastHands } from "./reference.js";
import { api, kiosk } from "./session.js";
import { drawTable } from "./table.js";

const LOBBY_REFRESH_MS = 5000;
const [bar, screen] = ["bar", "screen"].map((id) => document.getElementById(id));

/** One call says who this kiosk is and where its player sits, so any state starts from here. */
async function start() {
  const signal = kiosk.newScreen();
  closeDialogs();
  kiosk.player = null;
  fill(bar);
  fill(screen);
  let me;
  try {
    me = kiosk.isEnrolled && (await api.get("me/"));
  } catch (error) {
    if (error.status !== 401) return complain(error);
    kiosk.forgetToken();
    return start();
  }
  if (signal.aborted) return;
  if (!me?.player) {
    fill(screen, me ? drawSignIn() : drawEnrolment());
    return screen.querySelector("input").focus();
  }
  kiosk.games ??= Object.fromEntries((await api.get("games/")).results.map((game) => [game.code, game]));
  drawBar(me.player);
  const table = me.tables.find(({ turns }) => turns.some((turn) => turn.actions.length)) ?? me.tables[0];
  return table ? openTable(table.id) : openLobby();
}

function drawBar(player) {
  kiosk.player = player;
  fill(
    bar,
    el("span.brand", {}, kiosk.room.name),
    button("Tables", openLobby, "quiet"),
    button("Past hands", () => oneAtATime(showPastHands), "quiet"),
    button("Limits", showLimits, "quiet"),
    el("span.grow"),
    el("span", {}, `${player.name} · `, el("b", { title: "In your account" }, money(player.balance))),
    button("Sign out", signOut, "quiet"),
  );
}

async function refreshPlayer(signal) {
  const me = await api.get("me/");
  if (signal.aborted) return me;
  if (me.player?.id === kiosk.player.id) drawBar(me.player);
  else start();
  return me;
}

function openTable(id) {
  const signal = kiosk.newScreen();
  fill(screen, drawTable(id, signal, () => refreshPlayer(signal)));
}

async function openLobby() {
  for (const signal = kiosk.newScreen(); !signal.aborted; await sleep(LOBBY_REFRESH_MS)) {
    const [me, tables, waiting] = await Promise.all([refreshPlayer(signal), api.list("tables/"), api.get("waiting/")]);
    const until = me.player?.excluded_until;
    const notes = [
      until && el("p.note", {}, `You have excluded yourself until ${new Date(until).toLocaleString(kiosk.room.locale)}. The cashier pays out your balance.`),
      waiting.results.map(drawWait),
    ];
    const seated = (table) => me.tables.some(({ id }) => id === table.id);
    const offered = tables.filter((table) => seated(table) || (table.kind === "electronic" && table.status === "open"));
    const tiles = offered.toSorted((a, b) => seated(b) - seated(a)).map((table) => drawTile(table, seated(table)));
    if (!signal.aborted) fill(screen, el(".sheet", {}, el(".heading", {}, el("h1", {}, "Choose a table")), notes, !until && el(".tiles", {}, tiles)));
  }
}

function drawWait({ number, game, place, held_at, held_seat, held_until }) {
  const name = kiosk.games[game].name;
  const leave = button("Leave the list", () => oneAtATime(() => api.post(`waiting/${number}/leave/`).then(kiosk.showLobby)));
  if (!held_at) return el("p.note.row", {}, el("span.grow", {}, `You are number ${place} on the list for ${name}.`), leave);
  const until = new Date(held_until).toLocaleTimeString(kiosk.room.locale);
  const go = button("Go to the table", () => openTable(held_at), "primary");
  return el("p.note.good.row", {}, el("span.grow", {}, `Seat ${held_seat} at ${name} is held for you until ${until}.`), go, leave);
}

function drawTile(table, seated) {
  const games = table.games.map(({ game }) => kiosk.games[game].name).join(", ");
  const seats = el(`span.tag.${seated ? "good" : ""}`, {}, seated ? "Your seat" : `${table.seats_taken} of ${table.seat_count}`);
  const content = [el("strong", {}, games), seats, el("span.wide", {}, stakesOf(table)), el("small.wide", {}, table.name)];
  return button(content, () => openTable(table.id), "tile", { "data-key": `table ${table.id}` });
}

kiosk.restart = () => void start();
kiosk.showLobby = () => void openLobby();
start();
