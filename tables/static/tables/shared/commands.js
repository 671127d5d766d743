// Runs the user's commands one at a time, so that a double tap does not act twice.

import { hideError, showError } from "./toast.js";

const DOUBLE_TAP_MS = 350;

let running = false;
let busyTimer;
let queued = [];

/** Run `command`, unless another is still running. If it fails, its error goes to `onError`. */
export async function runCommand(command, onError = showError) {
  if (running) return;
  running = true;
  const startedAt = performance.now();
  clearTimeout(busyTimer);
  hideError();
  document.body.classList.add("busy");
  try {
    await command();
  } catch (error) {
    queued = [];
    onError(error);
  } finally {
    running = false;
    const busyForMs = DOUBLE_TAP_MS - (performance.now() - startedAt);
    busyTimer = setTimeout(() => document.body.classList.remove("busy"), busyForMs);
    runQueued();
  }
}

/** Call `callback` now, or once the running command has succeeded. It is dropped if that fails. */
export function afterCommand(callback) {
  if (running) queued.push(callback);
  else callback();
}

/** Call the queued callbacks in order, until one of them starts a command. */
function runQueued() {
  while (!running && queued.length > 0) {
    const callback = queued.shift();
    callback();
  }
}
