// The clock at a table whose hands are not followed. The dealer carries out what it says.

import { drawClock } from "../shared/clock.js";
import { runCommand } from "../shared/commands.js";
import { menuButton, showDialog } from "../shared/dialogs.js";
import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { table } from "./table-client.js";

/** Open the dialog that asks whose turn it is, and calls the clock on them. */
export function showClockMenu() {
  const seats = table.view.unfollowed.playing.map((seat) =>
    menuButton(`Seat ${seat}`, () => table.send(`seats/${seat}/clock`)),
  );
  showDialog("Call the clock on", el(".menu", {}, seats));
}

/** Draw the countdown, and in its place what to do once it has run out. */
export function drawCalledClock({ seat, deadline }) {
  const { clock_seconds, server_time, unfollowed } = table.view;
  const container = el("div");
  const stop = (label) =>
    el(
      ".row.moves",
      {},
      button(label, () => runCommand(() => table.send("clock/stop")), "primary"),
    );
  const orders = unfollowed.rated
    ? "Go on by the house's rule for this game."
    : `If there is a bet to call, muck the hand of seat ${seat}. If not, seat ${seat} checks.`;
  function drawTimeUp() {
    const note = el("p.note.bad", { role: "alert" }, orders);
    setChildren(container, promptRow(`Time is up for seat ${seat}`), note, stop("Done"));
  }

  const leftMs = Date.parse(deadline) - Date.parse(server_time);
  if (leftMs <= 0) {
    drawTimeUp();
    return container;
  }
  const countdown = drawClock({ deadline }, clock_seconds);
  setChildren(container, promptRow(`Seat ${seat} is on the clock`, countdown), stop("They acted"));
  setTimeout(drawTimeUp, leftMs);
  return container;
}
