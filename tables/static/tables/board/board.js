// The lobby board's entry point: it enrols the television, and then keeps asking for the board or,
// at /board/clock/, for a tournament's clock.

import { Api } from "../shared/api.js";
import { el, setChildren, sleep } from "../shared/dom.js";
import { form, textField } from "../shared/forms.js";
import { setCurrency } from "../shared/money.js";
import { showPage } from "./paging.js";
import { drawBoard } from "./panels.js";
import { drawTournament, fetchTournament } from "./tournament.js";

const TOKEN_KEY = "board token";
const REFRESH_MS = 2000;
const PAGE_MS = 8000;
const TOKEN_REFUSED_STATUSES = [401, 403];

const screen = document.getElementById("screen");
const showsClock = location.pathname.endsWith("/clock/");
const api = new Api("/api/v1/", authHeaders, () => {});
const room = await persist(() => api.get("room/"));
setCurrency(room);

// The demo passes a tab its token in the address, after the "#".
if (location.hash) {
  if (room.demo) localStorage.setItem(TOKEN_KEY, location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}
follow();

function authHeaders() {
  const token = localStorage.getItem(TOKEN_KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** Repeat a request until it is answered or the token is refused. Nobody is there to reload. */
async function persist(request) {
  while (true) {
    try {
      return await request();
    } catch (error) {
      if (TOKEN_REFUSED_STATUSES.includes(error.status)) return null;
      document.body.classList.add("offline");
      await sleep(REFRESH_MS);
    }
  }
}

/** Show the board for as long as the token is good, and then ask for a code. */
async function follow() {
  let notice = "A supervisor adds this lobby board in the console, and is given its code.";
  while (localStorage.getItem(TOKEN_KEY)) {
    const board = await persist(() => (showsClock ? fetchTournament(api) : api.get("board/")));
    if (board) {
      setChildren(screen, showsClock ? drawTournament(board, room) : drawBoard(board, room));
      const turn = Math.floor(performance.now() / PAGE_MS);
      for (const rows of screen.querySelectorAll(".rows")) showPage(rows, turn);
      await sleep(REFRESH_MS);
    } else {
      localStorage.removeItem(TOKEN_KEY);
      notice = "This screen was revoked, or its code was not a lobby board's. It needs a new code.";
    }
  }
  setChildren(screen, drawEnrolment(notice));
}

function drawEnrolment(notice) {
  async function enrol(values) {
    const { token } = await api.post("devices/enrol/", values);
    localStorage.setItem(TOKEN_KEY, token);
    follow();
  }
  return el(
    "section.gate.panel",
    {},
    el("h1.brand", {}, room.name),
    el("p.soft", {}, notice),
    form([textField("code", "Enrolment code")], "Enrol this board", enrol),
  );
}
