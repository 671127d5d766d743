// Marks who straddles the next hand at a live table.

import { runCommand } from "../shared/commands.js";
import { button, el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { STRADDLE_PLACES, straddleAmount } from "../shared/notices.js";
import { capitalize, nameSeats } from "../shared/text.js";
import { findBySeat } from "../shared/view.js";
import { table } from "./table-client.js";

/** Draw a button that marks or unmarks each seat that may straddle next, or is marked already. */
export function drawStraddleButtons() {
  if (!table.view.straddle || !isFlopGame()) return null;
  const seats = table.view.seats.filter((seat) => seat.straddles || mayStraddleNext(seat));
  if (seats.length === 0) return null;
  const amount = formatMoney(straddleAmount(table.view));
  const buttons = seats.map((seat) => {
    const toggle = () => runCommand(() => toggleStraddle(seat));
    if (seat.straddles && seat !== nextStraddler()) {
      return button(`Cancel the straddle of seat ${seat.seat}`, toggle);
    }
    const attributes = { "aria-pressed": String(seat.straddles) };
    return button(`Seat ${seat.seat} straddles ${amount}`, toggle, "", attributes);
  });
  return el(".row", {}, buttons);
}

/** Draw a note of the seats that asked to straddle, and are not sure to in the hand to be dealt. */
export function drawWaitingStraddles() {
  const { view } = table;
  const waiting = view.seats.filter((seat) => seat.straddles && seat !== nextStraddler());
  if (!view.straddle || waiting.length === 0) return null;
  const who = capitalize(nameSeats(waiting.map(({ seat }) => seat)));
  const place = STRADDLE_PLACES[view.house.straddle] ?? "after the blind or another straddle";
  const text = `${who} asked to straddle. It is posted only when the seat is next ${place}.`;
  return el("p.note.brief", {}, text);
}

/** Find the seat that straddles the next hand: of those that may, the first that has asked. */
function nextStraddler() {
  const { seats, straddle, bomb_pot } = table.view;
  if (!straddle || bomb_pot?.due) return undefined;
  return straddle.next
    .map((number) => findBySeat(seats, number))
    .find((seat) => seat.straddles && mayStraddleNext(seat));
}

/** Whether a seat's menu offers a straddle. Before the first button, any seat may turn out to. */
export function offersStraddle(seat) {
  const { view } = table;
  if (!view.straddle) return false;
  return seat.straddles || !isFlopGame() || !view.hand || mayStraddleNext(seat);
}

/** Mark or unmark a seat's straddle. A flop game has only one, so any other mark is taken off. */
export async function toggleStraddle({ seat, straddles }) {
  if (!straddles && isFlopGame()) {
    for (const other of table.view.seats.filter((each) => each.straddles)) {
      await table.send(`seats/${other.seat}/straddle`, { straddles: false });
    }
  }
  await table.send(`seats/${seat}/straddle`, { straddles: !straddles });
}

function isFlopGame() {
  return "big_blind" in table.view.stakes;
}

function mayStraddleNext({ seat, stack }) {
  const { view } = table;
  const needed = straddleAmount(view) + (view.stakes.ante ?? 0);
  return view.straddle.next.includes(seat) && stack >= needed;
}
