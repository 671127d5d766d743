// Says plainly when the service cannot be reached, and what has gone wrong.

import { el } from "./dom.js";

const failing = new Set();
const toast = document.body.appendChild(el("p", { id: "toast", role: "alert", popover: "manual" }));
let toastTimer;

/** Each thing that talks to the service reports here. The banner shows while any of them fails. */
export function reportConnection(source, connected) {
  if (connected) failing.delete(source);
  else failing.add(source);
  document.getElementById("connection").hidden = !failing.size;
  document.body.classList.toggle("offline", failing.size > 0);
}

export function complain(error) {
  toast.textContent = error.message;
  toast.togglePopover(false);
  toast.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.togglePopover(false), 6000);
}

const DOUBLE_TAP_MS = 350;
let running = false;
let tapTimer;
let waiting = [];

/** Do this now, or when the running command has succeeded. It is dropped if that fails. */
export function afterCommand(work) {
  if (running) waiting.push(work);
  else work();
}

/** Run what a tap asked for, unless another is still running. Its failure goes to `onError`. */
export async function oneAtATime(work, onError = complain) {
  if (running) return;
  running = true;
  const began = performance.now();
  clearTimeout(tapTimer);
  toast.togglePopover(false);
  document.body.classList.add("busy");
  try {
    await work();
  } catch (error) {
    waiting = [];
    onError(error);
  } finally {
    running = false;
    const left = DOUBLE_TAP_MS - (performance.now() - began);
    tapTimer = setTimeout(() => document.body.classList.remove("busy"), left);
    while (!running && waiting.length) waiting.shift()();
  }
}
