// Announces, above every screen and dialog, a seat that is held and a turn at another table.

import { closeDialogs } from "../shared/dialogs.js";
import { button, el, setChildren, sleep } from "../shared/dom.js";
import { api, kiosk } from "./session.js";

const EXPECTING_MS = 5000;
// For a player on no list and at no other table. Staff can still put them on one.
const NOT_EXPECTING_MS = 30000;

const banner = document.getElementById("alerts");
/** What is announced now: each alert's `text`, and the function that will `go` to its table. */
let alerts = [];

/** Whether a view has a turn that its viewer may answer. */
export function isOwnTurn(view) {
  return view.turns.some((turn) => turn.actions.length > 0);
}

/**
 * Announce the player's turns in `views` and their held seats among `waits`, until `signal` aborts.
 * An alert's button calls `onOpenTable(id)`. There is none for the table that is `here`.
 */
export function announce(views, waits, signal, onOpenTable, here = null) {
  function makeAlert(text, table) {
    function go() {
      closeDialogs();
      onOpenTable(table);
    }
    return { text, go: table !== here && go };
  }
  if (signal.aborted) return;
  const turns = views.filter((view) => view.id !== here && isOwnTurn(view));
  const inPlay = views.filter(
    (view) => view.id !== here && view.tournament && view.kind === "electronic" && !isOwnTurn(view),
  );
  const holds = waits.filter((wait) => wait.held_at);
  show([
    ...turns.map(({ id, name }) => makeAlert(`It is your turn at ${name}.`, id)),
    ...inPlay.map(({ id, steering }) =>
      makeAlert(`You are being dealt in to ${steering.name}.`, id),
    ),
    ...holds.map((wait) => makeAlert(describeHold(wait), wait.held_at)),
  ]);
  signal.addEventListener("abort", clear);
}

/** Keep the alerts up to date at the table `here`, whose stream tells of no other table. */
export async function watchForAlerts(here, signal, onOpenTable) {
  let views = null;
  let awaitsTournament = false;
  while (!signal.aborted) {
    let waits = [];
    try {
      waits = (await api.get("waiting/")).results;
      if (views === null || views.length > 0 || awaitsTournament) {
        const me = await api.get("me/");
        views = me.tables.filter(({ id }) => id !== here);
        awaitsTournament = me.tournaments.some(
          (id) => !me.tables.some((each) => each.tournament === id),
        );
      }
      announce(views, waits, signal, onOpenTable, here);
    } catch {
      // The table's own stream reports any trouble, and the next round tries again.
    }
    const isExpecting = waits.length > 0 || views?.length !== 0 || awaitsTournament;
    await sleep(isExpecting ? EXPECTING_MS : NOT_EXPECTING_MS);
  }
}

function describeHold({ game, held_seat, held_until, must_move }) {
  if (must_move) return `You are due to move to seat ${held_seat} at the main game.`;
  const until = new Date(held_until).toLocaleTimeString(kiosk.room.locale, { timeStyle: "short" });
  return `Seat ${held_seat} at ${kiosk.gameOf(game).name} is held for you until ${until}.`;
}

function clear() {
  show([]);
}

/** Show these alerts, unless they are up already: a screen reader would read them out again. */
function show(latest) {
  const texts = (list) => list.map(({ text }) => text).join();
  if (texts(latest) === texts(alerts)) return;
  alerts = latest;
  setChildren(banner, alerts.map(drawAlert));
  copyIntoDialog();
}

function drawAlert({ text, go }) {
  const action = go && button("Go to the table", go, "primary");
  return el("p.note.good.row", {}, el("span.grow", {}, text), action);
}

/** Repeat the alerts in the open dialog, which shuts off the page behind it. */
function copyIntoDialog() {
  const header = document.querySelector("dialog[open] > header");
  if (!header) return;
  header.parentNode.querySelector(".alerts")?.remove();
  if (alerts.length > 0) header.after(el(".alerts", { role: "status" }, alerts.map(drawAlert)));
}

new MutationObserver(copyIntoDialog).observe(document.body, { childList: true });
