// The entry point of the console's hand page. It replays a finished hand, one move at a time.

import { setUnit } from "../shared/amounts.js";
import { button, el, setChildren } from "../shared/dom.js";
import { setCurrency } from "../shared/money.js";
import { drawTableLayout } from "../shared/table-layout.js";

// A frame is the hand as it stood after one move.
const { room, frames } = JSON.parse(document.getElementById("setting").textContent);
setCurrency(room);
setUnit(frames[0]?.tournament);

const tableArea = el(".stage");
const caption = el("p", { "aria-live": "polite" });
const slider = el("input", { type: "range", min: 0, max: frames.length - 1, "aria-label": "Move" });
slider.oninput = () => showFrame(slider.valueAsNumber);

/** Draw a frame, and mark its row in the page's list of moves. */
function showFrame(index) {
  slider.value = index; // The slider keeps its value in range, so it is read back below.
  const hand = frames[slider.value];
  const seats = hand.result?.seats ?? hand.players;
  const seatCount = Math.max(...seats.map(({ seat }) => seat));
  const view = { hand, seats, turns: [], every_card: true, seat_count: seatCount };
  setChildren(tableArea, drawTableLayout(view, { legend: "" }));

  document.querySelector(".steps [aria-current]")?.removeAttribute("aria-current");
  const row = document.querySelector(`[data-frame="${slider.value}"]`);
  row?.setAttribute("aria-current", "step");
  setChildren(caption, row ? drawCaption(row) : "Before the first card");
}

function drawCaption(row) {
  const [time, actor, move] = [...row.cells].map((cell) => cell.textContent);
  return [el("b", {}, move), el("small", {}, ` ${actor}, ${time}`)];
}

if (frames.length > 0) {
  const back = button("Back", () => showFrame(slider.valueAsNumber - 1));
  const next = button("Next", () => showFrame(slider.valueAsNumber + 1));
  const controls = el(".row", {}, back, slider, next);
  setChildren(document.getElementById("picture"), tableArea, controls, caption);
  showFrame(frames.length - 1);
}
