// Between hands at a live table: the next deal, with its antes or its choice of game.

import { oneAtATime } from "../shared/connection.js";
import { ask, moneyField } from "../shared/dialogs.js";
import { button, el, fill } from "../shared/dom.js";
import { drawResult } from "../shared/felt.js";
import { money, within } from "../shared/money.js";
import { tellHit } from "../shared/words.js";
import { desk, setting } from "./desk.js";
import { enter } from "./entries.js";

// What the dealer has changed since the last hand, by seat: the ante, or 0 for none, and the side bet.
let changed = { after: undefined };

export function drawStart() {
  const { view, game } = desk;
  const heading = (text) => el(".prompt", {}, el("h2", {}, text));
  if (view.status !== "open") {
    const open = button("Open the table", () => oneAtATime(() => desk.send("open")), "primary");
    return [heading(`The table is ${view.status}`), el(".row.moves", {}, open)];
  }
  const ready = view.seats.filter((seat) => !seat.sitting_out && !seat.stopped && (game.banked || seat.stack > 0));
  if (ready.length < game.fewest_seats) return [heading("Waiting for players"), el("p.soft", {}, "Tap a free seat to seat a player or a guest.")];
  if (game.banked) return drawAntes(ready);
  const deal = (label, body) => button(label, () => enter(() => desk.send("hands", body)), "primary");
  const deals = view.choice_due
    ? view.games.map(({ game: code }) => deal(setting.games[code].name, { game: code }))
    : deal(view.hand?.status === "void" ? "Deal again" : "Deal");
  return [el(".row.moves", {}, view.choice_due && el("h2", {}, "The button's choice:"), deals), view.hand?.result && drawResult(view.hand)];
}

/** Each seat starts with its bets of the last round, if any, so a round like that takes one tap. */
function drawAntes(ready) {
  const { view } = desk;
  const { min_ante: least, max_ante: most } = view.stakes;
  if (changed.after !== view.last_hand) changed = { after: view.last_hand, antes: {}, sideBets: {} };
  const last = (seat) => view.hand?.events.find((event) => event.kind === "ante" && event.seat === seat)?.amount;
  const anteOf = (seat) => changed.antes[seat] ?? last(seat) ?? (view.hand ? 0 : least);
  const hasSideBet = (seat) => changed.sideBets[seat] ?? Boolean(view.side_bet?.bettors.includes(seat));
  const holder = el("");

  function edit(seat) {
    const set = (amount) => {
      changed.antes[seat] = amount;
      draw();
    };
    const quick = (label, amount) => button(label, () => (set(amount), dialog.close()));
    const sizes = [1, 2, 3, 5, 10, 20].map((times) => times * least).filter((amount) => amount <= most);
    const toggle = () => {
      changed.sideBets[seat] = !hasSideBet(seat);
      draw();
      dialog.close();
    };
    const side = view.side_bet && button(`Side bet of ${money(view.side_bet.stake)}`, toggle, "", { "aria-pressed": String(hasSideBet(seat)) });
    const row = el(".row", {}, side, quick("No bet", 0), sizes.map((amount) => quick(money(amount), amount)));
    const dialog = ask(`Ante of seat ${seat}`, [row, moneyField("ante", "Another amount")], "Set", ({ ante }) => set(within(ante, least, most)));
  }

  function draw() {
    const antes = ready.map(({ seat }) => ({ seat, amount: anteOf(seat), side_bet: hasSideBet(seat) }));
    const playing = antes.filter((ante) => ante.amount);
    const spots = antes.map(({ seat, amount, side_bet }) => button([el("small", {}, `Seat ${seat}${side_bet ? " + J" : ""}`), amount ? money(amount) : "No bet"], () => edit(seat)));
    const deal = button("Deal", () => enter(() => desk.send("hands", { antes: playing })), "primary", { disabled: !playing.length });
    fill(holder, el(".prompt", {}, el("h2", {}, "Antes")), el(".row.sizes", {}, spots), el("p.row.moves", {}, deal), view.side_bet?.hits.map((hit) => el("p.note.good", {}, tellHit(hit))));
  }
  draw();
  return holder;
}
