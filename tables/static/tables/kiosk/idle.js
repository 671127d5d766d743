// A kiosk that nobody touches signs its player out, after a warning.

import { closeDialogs, show } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { api, kiosk } from "./session.js";

const WARNING_SECONDS = 20;
let touched = Date.now();
let warning = null;

for (const kind of ["pointerdown", "keydown"]) document.addEventListener(kind, () => (touched = Date.now()), true);

/** The screen is cleared first, so that nothing stays in sight while the service is away. */
export async function signOut() {
  kiosk.player = null;
  kiosk.newScreen();
  closeDialogs();
  document.querySelectorAll("#bar, #screen").forEach((part) => part.replaceChildren());
  await api.post("kiosk/sign-out/");
  kiosk.restart();
}

setInterval(() => {
  const left = kiosk.room.kiosk_idle_seconds - (Date.now() - touched) / 1000;
  if (!kiosk.player) touched = Date.now();
  else if (left <= 0) signOut();
  else if (left <= WARNING_SECONDS && !warning?.open) {
    warning = show("Are you still there?", el("p", {}, "You are about to be signed out. Your seats and chips stay yours."), button("I am here", closeDialogs, "primary"));
  }
}, 1000);
