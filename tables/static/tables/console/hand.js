// A finished hand as a picture, one move at a time.

import { button, el, fill } from "../shared/dom.js";
import { drawFelt } from "../shared/felt.js";
import { useCurrency } from "../shared/money.js";

const { room, frames } = JSON.parse(document.getElementById("setting").textContent);
useCurrency(room);

const [stage, caption] = [el(".stage"), el("p", { "aria-live": "polite" })];
const slider = el("input", { type: "range", min: 0, max: frames.length - 1, "aria-label": "Move", oninput: () => show(slider.valueAsNumber) });

function show(number) {
  slider.value = number;
  const hand = frames[slider.value];
  const seats = hand.result?.seats ?? hand.players;
  const view = { hand, seats, turns: [], every_card: true, seat_count: Math.max(...seats.map(({ seat }) => seat)) };
  fill(stage, drawFelt(view, { legend: "" }));
  document.querySelector(".steps [aria-current]")?.removeAttribute("aria-current");
  const row = document.querySelector(`[data-frame="${slider.value}"]`);
  row?.setAttribute("aria-current", "step");
  fill(caption, row ? [el("b", {}, row.cells[2].textContent), el("small", {}, ` ${row.cells[1].textContent}, ${row.cells[0].textContent}`)] : "Before the first card");
}

if (frames.length) {
  const step = (label, by) => button(label, () => show(slider.valueAsNumber + by));
  fill(document.getElementById("picture"), stage, el(".row", {}, step("Back", -1), slider, step("Next", 1)), caption);
  show(frames.length - 1);
}
