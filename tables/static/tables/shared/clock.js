// The clocks on the screen. They run on the server's time, whatever this machine's says.

import { el } from "./dom.js";

let offset = 0;

export function setServerTime(time) {
  offset = Date.parse(time) - Date.now();
}

/** Seconds to the end of the clock, and after that to the end of the time bank. */
export function drawClock({ bank_from, deadline }, seconds) {
  const data = { "data-bank": Date.parse(bank_from ?? deadline), "data-end": Date.parse(deadline), "data-whole": seconds };
  return deadline && tick(el("i.clock", { role: "timer", ...data }));
}

function tick(clock) {
  const [now, { bank, end, whole }] = [Date.now() + offset, clock.dataset];
  const inBank = now >= bank;
  const left = Math.max(0, ((inBank ? end : bank) - now) / 1000);
  clock.textContent = Math.ceil(left);
  clock.classList.toggle("late", inBank || left <= 5);
  clock.style.setProperty("--left", left / (inBank ? (end - bank) / 1000 || 1 : whole));
  return clock;
}

setInterval(() => document.querySelectorAll(".clock").forEach(tick), 200);
