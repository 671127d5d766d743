// The kiosk's own token, and what it knows of the room.

import { Api } from "../shared/api.js";
import { useCurrency } from "../shared/money.js";

const STORED = "kiosk token";

// A tab's own token comes first. The demo gives each tab one, so that one browser can be two kiosks.
const token = () => sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED);

export const kiosk = {
  room: null,
  games: null,
  player: null,
  /** Each screen stops its streams and timers when this aborts. */
  screen: new AbortController(),
  restart: () => {},
  showLobby: () => {},

  get isEnrolled() {
    return token() !== null;
  },
  keepToken(given) {
    localStorage.setItem(STORED, given);
  },
  forgetToken() {
    (sessionStorage.getItem(STORED) ? sessionStorage : localStorage).removeItem(STORED);
  },
  newScreen() {
    this.screen.abort();
    this.screen = new AbortController();
    return this.screen.signal;
  },
};

export const api = new Api("/api/v1/", () => (token() ? { Authorization: `Bearer ${token()}` } : {}), () => kiosk.player && kiosk.restart());

kiosk.room = await api.get("room/");
useCurrency(kiosk.room);
if (location.hash) {
  if (kiosk.room.demo) sessionStorage.setItem(STORED, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
