// The state that the kiosk's screens share, and its API client. Importing it fetches the room.

import { setUnit } from "../shared/amounts.js";
import { Api } from "../shared/api.js";
import { setCurrency } from "../shared/money.js";
import { rememberVisitor } from "./demo-visitor.js";

const TOKEN_KEY = "kiosk token";
const SIGN_OUT_KEY = "kiosk owes a sign-out";

/**
 * Return this kiosk's token, or null. A tab's own token comes first: the demo gives each tab one,
 * so that one browser can be two kiosks.
 */
function storedToken() {
  return sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY);
}

function tokenStorage() {
  return sessionStorage.getItem(TOKEN_KEY) ? sessionStorage : localStorage;
}

export const kiosk = {
  /** The room's settings, such as its name and currency. */
  room: null,
  /** The games, by code. */
  games: null,
  /** Return the game with a code. A rated table's is not among them, and its code is its name. */
  gameOf(code) {
    return this.games[code] ?? { code, name: code, rules: "", options: [] };
  },
  /** The player who is signed in, if any. */
  player: null,
  /** Whether a card and PIN have been sent, and their player is not yet on the screen. */
  isSigningIn: false,
  screenController: new AbortController(),

  // The entry point sets these three, so that a screen can open another without importing it.
  restart: () => {},
  showLobby: () => {},
  showTable: () => {},

  get isEnrolled() {
    return storedToken() !== null;
  },

  /** Whether the player has signed out here, and the service has yet to confirm it. */
  get owesSignOut() {
    return tokenStorage().getItem(SIGN_OUT_KEY) !== null;
  },

  set owesSignOut(owes) {
    if (owes) tokenStorage().setItem(SIGN_OUT_KEY, "yes");
    else tokenStorage().removeItem(SIGN_OUT_KEY);
  },

  saveToken(token) {
    localStorage.setItem(TOKEN_KEY, token);
  },

  forgetToken() {
    this.owesSignOut = false;
    tokenStorage().removeItem(TOKEN_KEY);
  },

  /** Stop the current screen's streams and timers, and return the signal that stops the next's. */
  newScreen() {
    this.screenController.abort();
    setUnit(null);
    this.screenController = new AbortController();
    return this.screenController.signal;
  },
};

/** Name the player as well as the kiosk, so that no request is answered for the next player. */
function authHeaders() {
  const token = storedToken();
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (kiosk.player) headers["Kiosk-Player"] = kiosk.player.id;
  return headers;
}

function onSignedOut() {
  if (kiosk.player) kiosk.restart({ resume: false });
}

/** The client of the public API, signed in with this kiosk's token. */
export const api = new Api("/api/v1/", authHeaders, onSignedOut);

// A request that was given up at a sign-out is no fault, whether or not anything waits for it.
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
});

kiosk.room = await api.get("room/");
setCurrency(kiosk.room);

// The demo passes a tab its token in the address, after the "#", with its visitor's card and PIN.
if (location.hash) {
  if (kiosk.room.demo) {
    const [token, card, pin] = location.hash.slice(1).split("/");
    sessionStorage.setItem(TOKEN_KEY, token);
    kiosk.owesSignOut = false;
    rememberVisitor(card, pin);
  }
  history.replaceState(null, "", location.pathname);
}
