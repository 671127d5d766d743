// Clears whatever was typed into a form and left there, before the next person comes to the screen.

import { closeDialogs } from "../shared/dialogs.js";
import { secondsUntouched } from "./activity.js";
import { kiosk } from "./session.js";
import { drawEnrolment, drawSignIn } from "./sign-in.js";
import { signOut } from "./sign-out.js";

// A card number, a PIN or a code goes soonest. Somebody who writes a statement needs time to think.
const SECRET_SECONDS = 30;
const OTHER_SECONDS = 90;

function clearAbandonedForms() {
  const seconds = secondsUntouched();
  if (seconds < SECRET_SECONDS) return;
  // A sign-in that still waits for the network must not go through once its player has left.
  if (kiosk.isSigningIn) signOut();
  for (const form of document.querySelectorAll(".gate form")) {
    if (isUsed(form)) clear(form);
  }
  for (const form of document.querySelectorAll("dialog form")) {
    const hasPin = form.querySelector("[type=password]") !== null;
    if (isUsed(form) && (hasPin || seconds >= OTHER_SECONDS)) closeDialogs();
  }
}

/** Whether a form has something typed in it, or shows an error about what was. */
function isUsed(form) {
  const isTyped = (input) => input.type !== "checkbox" && input.value !== input.defaultValue;
  const inputs = [...form.querySelectorAll("input")];
  return inputs.some(isTyped) || form.querySelector("[role=alert]:not([hidden])") !== null;
}

/** Put a form back as it was drawn. Its fields are new, so that no undo brings the typing back. */
function clear(form) {
  form.closest(".gate").replaceWith(kiosk.isEnrolled ? drawSignIn() : drawEnrolment());
  document.querySelector(".gate input").focus();
}

setInterval(clearAbandonedForms, 1000);
