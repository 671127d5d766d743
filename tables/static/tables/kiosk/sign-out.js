// Signs a player out: when they ask, or after a warning when nobody touches the kiosk.

import { closeDialogs, showDialog } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { secondsUntouched } from "./activity.js";
import { kiosk } from "./session.js";

const WARNING_SECONDS = 20;

let warningDialog = null;

/** Clear the screen at once. The service is told as soon as it can be, even after a reload. */
export function signOut() {
  kiosk.isSigningIn = false;
  kiosk.owesSignOut = true;
  kiosk.restart();
}

function checkIdleTime() {
  if (!kiosk.player) return;
  const secondsLeft = kiosk.room.kiosk_idle_seconds - secondsUntouched();
  if (secondsLeft <= 0) {
    signOut();
  } else if (secondsLeft <= WARNING_SECONDS && !warningDialog?.open) {
    warningDialog = showDialog(
      "Are you still there?",
      el("p", {}, "You are about to be signed out. Your seats and chips stay yours."),
      button("I am here", closeDialogs, "primary"),
    );
  }
}

setInterval(checkIdleTime, 1000);

// Another tab of this kiosk has signed the player out.
window.addEventListener("storage", () => {
  if (kiosk.player && kiosk.owesSignOut) kiosk.restart();
});
