// The kiosk's entry point, which moves between its screens. It uses only the public API.

import { runCommand } from "../shared/commands.js";
import { closeDialogs } from "../shared/dialogs.js";
import { button, el, setChildren, sleep } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { showError } from "../shared/toast.js";
import { announce, watchForAlerts } from "./alerts.js";
import "./keyboard.js";
import { showLimits } from "./limits.js";
import { drawLobby } from "./lobby.js";
import { showPinForm } from "./own-pin.js";
import { showPastHands } from "./past-hands.js";
import { forgetRandomness } from "./randomness.js";
import { api, kiosk } from "./session.js";
import { drawEnrolment, drawSignIn } from "./sign-in.js";
import { signOut } from "./sign-out.js";
import { drawTableScreen } from "./table.js";

const LOBBY_REFRESH_MS = 5000;

const topBar = document.getElementById("bar");
const screen = document.getElementById("screen");

/** Show the screen that fits the kiosk's state: enrolment, sign-in, a table or the lobby. */
async function start() {
  const signal = kiosk.newScreen();
  closeDialogs();
  kiosk.player = null;
  setChildren(topBar);
  setChildren(screen);

  let me = null;
  try {
    if (kiosk.isEnrolled) me = await api.get("me/");
  } catch (error) {
    if (error.status === 401) {
      kiosk.forgetToken();
      start();
    } else {
      showError(error);
    }
    return;
  }
  if (signal.aborted) return;
  if (me?.player) {
    await resumePlay(me);
  } else {
    forgetRandomness();
    setChildren(screen, me ? drawSignIn() : drawEnrolment());
    screen.querySelector("input").focus();
  }
}

/** Take a player to a table where it is their turn, or else to any of theirs, or to the lobby. */
async function resumePlay(me) {
  if (!kiosk.games) {
    const { results } = await api.get("games/");
    kiosk.games = Object.fromEntries(results.map((game) => [game.code, game]));
  }
  setPlayer(me.player);
  const awaitsPlayer = ({ turns }) => turns.some((turn) => turn.actions.length > 0);
  const table = me.tables.find(awaitsPlayer) ?? me.tables[0];
  if (table) openTable(table.id);
  else await openLobby();
}

/** Remember who is signed in, and draw their menu and balance in the top bar. */
function setPlayer(player) {
  kiosk.player = player;
  const balance = el("b", { title: "In your account" }, formatMoney(player.balance));
  setChildren(
    topBar,
    el("span.brand", {}, kiosk.room.name),
    button("Tables", openLobby, "quiet"),
    button("Past hands", () => runCommand(showPastHands), "quiet"),
    button("Limits", showLimits, "quiet"),
    button("PIN", showPinForm, "quiet"),
    el("span.grow"),
    el("span", {}, `${player.name} · `, balance),
    button("Sign out", signOut, "quiet"),
  );
}

/** Fetch `me/` again, update the top bar, and return it. If the player has changed, start over. */
async function refreshPlayer(signal) {
  const me = await api.get("me/");
  if (signal.aborted) return me;
  if (me.player?.id === kiosk.player.id) setPlayer(me.player);
  else start();
  return me;
}

function openTable(id) {
  const signal = kiosk.newScreen();
  setChildren(
    screen,
    drawTableScreen(id, signal, () => refreshPlayer(signal)),
  );
  watchForAlerts(id, signal, openTable);
}

/** Show the lobby, and refresh it until another screen opens. A failure does not stop it. */
async function openLobby() {
  const signal = kiosk.newScreen();
  while (!signal.aborted) {
    try {
      await refreshLobby(signal);
    } catch (error) {
      if (!signal.aborted) showError(error);
    }
    await sleep(LOBBY_REFRESH_MS);
  }
}

async function refreshLobby(signal) {
  const [me, tables, waiting] = await Promise.all([
    refreshPlayer(signal),
    api.list("tables/"),
    api.get("waiting/"),
  ]);
  if (signal.aborted) return;
  setChildren(screen, drawLobby(me, tables, waiting.results, openTable));
  announce(me.tables, waiting.results, signal, openTable);
}

// These return no promise: a command that waited for one would run as long as the lobby is open.
kiosk.restart = () => {
  start();
};
kiosk.showLobby = () => {
  openLobby();
};

start();
