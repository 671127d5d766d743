// Signs a player out: when they ask, or after a warning when nobody touches the kiosk.

import { closeDialogs, showDialog } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { api, kiosk } from "./session.js";

const WARNING_SECONDS = 20;

let lastActivity = Date.now();
let warningDialog = null;

/** Sign the player out. The screen is cleared first, in case the service is slow to answer. */
export async function signOut() {
  kiosk.player = null;
  kiosk.newScreen();
  closeDialogs();
  for (const part of document.querySelectorAll("#bar, #screen")) part.replaceChildren();
  await api.post("kiosk/sign-out/");
  kiosk.restart();
}

function noteActivity() {
  lastActivity = Date.now();
}

function checkIdleTime() {
  const secondsLeft = kiosk.room.kiosk_idle_seconds - (Date.now() - lastActivity) / 1000;
  if (!kiosk.player) {
    noteActivity();
  } else if (secondsLeft <= 0) {
    signOut();
  } else if (secondsLeft <= WARNING_SECONDS && !warningDialog?.open) {
    warningDialog = showDialog(
      "Are you still there?",
      el("p", {}, "You are about to be signed out. Your seats and chips stay yours."),
      button("I am here", closeDialogs, "primary"),
    );
  }
}

document.addEventListener("pointerdown", noteActivity, { capture: true });
document.addEventListener("keydown", noteActivity, { capture: true });
setInterval(checkIdleTime, 1000);
