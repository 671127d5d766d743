// Shows an error or a confirmation for a few seconds, above everything else on the page.

import { el } from "./dom.js";

const SHOWN_MS = 6000;

const toast = el("p", { id: "toast", role: "alert", popover: "manual" });
document.body.append(toast);
let hideTimer;

/** Show an error, unless it only says that a request was given up on purpose. */
export function showError(error) {
  if (error.name === "AbortError") return;
  show(error.message, "");
}

/** Say that something was done. */
export function showConfirmation(text) {
  show(text, "good");
}

function show(text, className) {
  hideError(); // Opening it anew puts it above any dialog that has opened since.
  toast.textContent = text;
  toast.className = className;
  toast.togglePopover(true);
  clearTimeout(hideTimer);
  hideTimer = setTimeout(hideError, SHOWN_MS);
}

export function hideError() {
  toast.togglePopover(false);
  toast.textContent = "";
}
