// Lets the player ask to straddle, or take that back. `table` is a TableClient.

import { runCommand } from "../shared/commands.js";
import { button, el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { STRADDLE_PLACES, straddleAmount } from "../shared/notices.js";

/** Draw the button that asks for a straddle or cancels it, if the table allows them. */
export function drawStraddleButton(table) {
  const { view, ownSeat } = table;
  if (!view.straddle) return null;
  const toggle = () =>
    runCommand(() => table.sendForSeat("straddle", { straddles: !ownSeat.straddles }));
  return button(straddleLabel(view, ownSeat), toggle, "", { "data-key": "straddle" });
}

/** Draw a note of when the player will straddle, if they have asked to. */
export function drawStraddleNote({ view, ownSeat }) {
  if (!view.straddle || !ownSeat?.straddles) return null;
  const place = STRADDLE_PLACES[view.house.straddle];
  const text = place
    ? `You straddle ${formatMoney(straddleAmount(view))} once, when you are next ${place}.`
    : "You straddle once, when you next follow the blind or another straddle.";
  return el("p.note.brief", {}, text);
}

function straddleLabel(view, ownSeat) {
  if (ownSeat.straddles) return "Cancel straddle";
  if (!view.stakes.big_blind) return "Straddle";
  const label = `Straddle ${formatMoney(straddleAmount(view))}`;
  return view.straddle.next.includes(ownSeat.seat) ? `${label} next hand` : label;
}
