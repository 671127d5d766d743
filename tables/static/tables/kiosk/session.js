// The state that the kiosk's screens share, and its API client. Importing it fetches the room.

import { Api } from "../shared/api.js";
import { setCurrency } from "../shared/money.js";
import { rememberVisitor } from "./demo-visitor.js";

const TOKEN_KEY = "kiosk token";

/**
 * Return this kiosk's token, or null. A tab's own token comes first: the demo gives each tab one,
 * so that one browser can be two kiosks.
 */
function storedToken() {
  return sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY);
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
  screenController: new AbortController(),

  // The entry point sets these two, so that a screen can open another without importing it.
  restart: () => {},
  showLobby: () => {},

  get isEnrolled() {
    return storedToken() !== null;
  },

  saveToken(token) {
    localStorage.setItem(TOKEN_KEY, token);
  },

  forgetToken() {
    const storage = sessionStorage.getItem(TOKEN_KEY) ? sessionStorage : localStorage;
    storage.removeItem(TOKEN_KEY);
  },

  /** Stop the current screen's streams and timers, and return the signal that stops the next's. */
  newScreen() {
    this.screenController.abort();
    this.screenController = new AbortController();
    return this.screenController.signal;
  },
};

function authHeaders() {
  const token = storedToken();
  return token ? { Authorization: `Bearer ${token}` } : {};
}

function onSignedOut() {
  if (kiosk.player) kiosk.restart();
}

/** The client of the public API, signed in with this kiosk's token. */
export const api = new Api("/api/v1/", authHeaders, onSignedOut);

kiosk.room = await api.get("room/");
setCurrency(kiosk.room);

// The demo passes a tab its token in the address, after the "#", with its visitor's card and PIN.
if (location.hash) {
  if (kiosk.room.demo) {
    const [token, card, pin] = location.hash.slice(1).split("/");
    sessionStorage.setItem(TOKEN_KEY, token);
    rememberVisitor(card, pin);
  }
  history.replaceState(null, "", location.pathname);
}
