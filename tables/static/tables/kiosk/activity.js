// Knows how long the kiosk has stood untouched, and tells the service that its player is there.

import { api, kiosk } from "./session.js";

const REPORT_SECONDS = 60;

let touchedAt = Date.now();
let reportedAt = Date.now();
let hasNews = false;

/** Return the seconds since anybody touched the screen or pressed a key. */
export function secondsUntouched() {
  return (Date.now() - touchedAt) / 1000;
}

function noteTouch() {
  touchedAt = Date.now();
  hasNews = true;
}

/** Report any touch since the last report, as the service signs out a player who only watches. */
function reportActivity() {
  const limit = kiosk.room.player_idle_seconds;
  const isDue = (Date.now() - reportedAt) / 1000 >= Math.min(REPORT_SECONDS, limit / 4);
  if (!(limit && kiosk.player && hasNews && isDue)) return;
  hasNews = false;
  reportedAt = Date.now();
  // A sign-in that has ended is dealt with by the client, and the next touch reports again.
  api.post("kiosk/activity/").catch(() => {});
}

for (const kind of ["pointerdown", "keydown", "input", "wheel"]) {
  document.addEventListener(kind, noteTouch, { capture: true, passive: true });
}
setInterval(reportActivity, 1000);
