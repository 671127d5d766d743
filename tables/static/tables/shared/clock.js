// Draws countdowns and keeps them running. They use the server's time, not the browser's.

import { el } from "./dom.js";

const TICK_MS = 200;
const LATE_SECONDS = 5;

let serverOffsetMs = 0;

/** Note how far the server's clock is from the browser's. */
export function setServerTime(time) {
  serverOffsetMs = Date.parse(time) - Date.now();
}

/** Return the server's time, in milliseconds. */
export function serverNow() {
  return Date.now() + serverOffsetMs;
}

/**
 * Draw a countdown for a turn, if it has a deadline. It counts the turn's own `seconds`, which end
 * at `bank_from`, and then the player's time bank, which ends at `deadline`.
 */
export function drawClock({ bank_from, deadline }, seconds) {
  if (!deadline) return null;
  const clock = el("i.clock", {
    role: "timer",
    "data-bank-from": Date.parse(bank_from ?? deadline),
    "data-deadline": Date.parse(deadline),
    "data-seconds": seconds,
  });
  updateClock(clock);
  return clock;
}

function updateClock(clock) {
  const { bankFrom, deadline, seconds } = clock.dataset;
  const now = serverNow();
  const inTimeBank = now >= bankFrom;
  const end = inTimeBank ? deadline : bankFrom;
  const secondsLeft = Math.max(0, (end - now) / 1000);
  const bankSeconds = (deadline - bankFrom) / 1000 || 1; // Never 0, as it is a divisor.
  clock.textContent = Math.ceil(secondsLeft);
  clock.classList.toggle("late", inTimeBank || secondsLeft <= LATE_SECONDS);
  clock.style.setProperty("--left", secondsLeft / (inTimeBank ? bankSeconds : seconds));
}

setInterval(() => document.querySelectorAll(".clock").forEach(updateClock), TICK_MS);
