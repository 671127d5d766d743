// The kiosk's entry point, which moves between its screens. It uses only the public API.

import { runCommand } from "../shared/commands.js";
import { closeDialogs } from "../shared/dialogs.js";
import { button, el, setChildren, sleep } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { hideError, showError } from "../shared/toast.js";
import "./abandoned-forms.js";
import { announce, watchForAlerts } from "./alerts.js";
import { showComps } from "./comps.js";
import { forgetDeposits, watchAcceptor } from "./deposits.js";
import "./keyboard.js";
import { showLimits } from "./limits.js";
import { drawLobby } from "./lobby.js";
import { showPinForm } from "./own-pin.js";
import { showPastHands } from "./past-hands.js";
import { forgetRandomness } from "./randomness.js";
import { api, kiosk } from "./session.js";
import { drawEnrolment, drawSignedOut, drawSignIn } from "./sign-in.js";
import { signOut } from "./sign-out.js";
import { drawTableScreen } from "./table.js";
import { goToSeat } from "./tournament-seat.js";

const LOBBY_REFRESH_MS = 5000;
const START_AGAIN_MS = 5000;

const topBar = document.getElementById("bar");
const screen = document.getElementById("screen");
/** The tables that have been on the screen since the player signed in. */
const tablesShown = new Set();

/**
 * Show the screen that fits the kiosk's state: enrolment, sign-in, a table or the lobby. Without
 * `resume` it is never a player's, as when this screen has lost its own to somebody else.
 */
async function start({ resume = true } = {}) {
  const signal = clearScreen();
  try {
    if (kiosk.owesSignOut) await finishSigningOut();
    const me = kiosk.isEnrolled ? await api.get("me/") : null;
    if (me && !signal.aborted) watchAcceptor(me.device, resume && me.player, refreshPlayer);
    if (me?.player && resume) await resumePlay(me);
    else showGate(me ? drawSignIn() : drawEnrolment());
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === 401) {
      kiosk.forgetToken();
    } else {
      showError(error);
      await sleep(START_AGAIN_MS);
    }
    if (!signal.aborted) start({ resume });
  }
}

/** Take all that is a player's off the page, and give up what was asked for them. */
function clearScreen() {
  kiosk.player = null;
  api.abandonRequests();
  closeDialogs();
  hideError();
  forgetDeposits();
  tablesShown.clear();
  setChildren(topBar);
  setChildren(screen);
  return kiosk.newScreen();
}

/** Tell the service of a sign-out, for as long as that takes. Nobody can sign in meanwhile. */
async function finishSigningOut() {
  showGate(drawSignedOut());
  await api.post("kiosk/sign-out/");
  kiosk.owesSignOut = false;
}

/** Show one of the screens that have no player. */
function showGate(panel) {
  kiosk.isSigningIn = false;
  forgetRandomness();
  setChildren(screen, panel);
  screen.querySelector("input")?.focus();
}

/** Take a player to a table where it is their turn, or else to any of theirs, or to the lobby. */
async function resumePlay(me) {
  if (!kiosk.games) {
    const { results } = await api.get("games/");
    kiosk.games = Object.fromEntries(results.map((game) => [game.code, game]));
  }
  setPlayer(me);
  const awaitsPlayer = ({ turns }) => turns.some((turn) => turn.actions.length > 0);
  const table = me.tables.find(awaitsPlayer) ?? me.tables[0];
  if (table) openTable(table.id);
  else await openLobby();
}

/** Remember who is signed in, and draw their menu and balance in the top bar. */
function setPlayer({ player, comps }) {
  kiosk.player = player;
  kiosk.isSigningIn = false;
  const balance = el("b", { title: "In your account" }, formatMoney(player.balance));
  setChildren(
    topBar,
    el("span.brand", {}, kiosk.room.name),
    button("Tables", openLobby, "quiet"),
    button("Past hands", () => runCommand(showPastHands), "quiet"),
    comps !== null && button("Comps", () => runCommand(showComps), "quiet"),
    button("Limits", showLimits, "quiet"),
    button("PIN", showPinForm, "quiet"),
    el("span.grow"),
    el("span", {}, `${player.name} · `, balance),
    button("Sign out", signOut, "quiet.sign-out"),
  );
}

/** Fetch `me/` again, update the top bar, and return it. */
async function refreshPlayer(signal) {
  const me = await api.get("me/");
  if (!signal.aborted) setPlayer(me);
  return me;
}

function openTable(id) {
  tablesShown.add(id);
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
  const [me, tables, waiting, funds, tournaments] = await Promise.all([
    refreshPlayer(signal),
    api.list("tables/"),
    api.get("waiting/"),
    api.get("funds/"),
    api.get("tournaments/?current=true&limit=100"),
  ]);
  if (signal.aborted) return;
  const newlySeated = tournaments.results.find(isNewlySeated);
  if (newlySeated) {
    closeDialogs();
    goToSeat(newlySeated.own);
    return;
  }
  const offers = { funds: funds.results, tournaments: tournaments.results };
  setChildren(screen, drawLobby(me, tables, waiting.results, offers, openTable));
  announce(me.tables, waiting.results, signal, openTable);
}

/** Say whether the player has a seat in an electronic tournament that they have not been shown. */
function isNewlySeated({ own, terms }) {
  return terms.kind === "electronic" && own?.table && !tablesShown.has(own.table);
}

// These return no promise: a command that waited for one would run as long as the lobby is open.
kiosk.restart = (options) => {
  start(options);
};
kiosk.showLobby = () => {
  openLobby();
};
kiosk.showTable = openTable;

// The browser may keep a page that is left, and show it again on Back.
window.addEventListener("pagehide", clearScreen);
window.addEventListener("pageshow", (event) => event.persisted && start());

start();
