// A table, as its player sees it.

import { drawCards, withPips } from "../shared/cards.js";
import { drawClock, setServerTime } from "../shared/clock.js";
import { oneAtATime } from "../shared/connection.js";
import { ask, checkField, moneyField, textField } from "../shared/dialogs.js";
import { button, drawer, el, fill } from "../shared/dom.js";
import { drawFelt, drawResult, drawStory } from "../shared/felt.js";
import { money } from "../shared/money.js";
import { stakesOf, tellHit } from "../shared/words.js";
import { showPayTable, showRules } from "./reference.js";
import { api, kiosk } from "./session.js";
import { drawTurn } from "./turn.js";

/** `onMoney` is called whenever the account's balance may have changed. */
export function drawTable(id, signal, onMoney) {
  const [stage, dock, side] = [el(".stage"), el("section.dock", { "aria-label": "Your move", "aria-live": "polite" }), el("aside.side")];
  const redrawDock = drawer(dock);
  let view;

  const send = async (route, body) => accept(await api.post(`tables/${id}/${route}/`, body));
  const tap = (route, body) => () => oneAtATime(() => send(route, body));
  const ownSeat = () => view.seats.find((seat) => seat.seat === view.your_seat);
  const maySit = () => !view.your_seat && view.kind === "electronic" && view.seats_taken < view.seat_count && ["open", "paused"].includes(view.status);

  function accept(fresh) {
    if (signal.aborted || fresh.version < view?.version) return;
    if (view && view.your_seat !== fresh.your_seat) onMoney();
    view = fresh;
    setServerTime(view.server_time);
    const mayTap = (number) => maySit() && !view.seats.some((seat) => seat.seat === number);
    const turn = view.turns.find((each) => each.actions.length);
    fill(stage, drawFelt(view, { legend: kiosk.games[view.hand?.game ?? view.game].name, onSeat: sitDown, mayTap }));
    fill(side, drawSide());
    const act = (body) => oneAtATime(() => send("actions", { turn: turn.id, ...body }));
    dock.dataset.turn = turn?.id ?? "";
    redrawDock(turn ?? view.version, () => (turn ? [drawTurn(view, turn, act), lastWord(turn)] : drawWaiting()));
  }

  /** A banked game's next ante is asked for at once, so the last result stays beside it. */
  function lastWord(turn) {
    const pot = turn.actions[0].action === "ante" && view.hand?.result?.pots.find(({ seats }) => seats.includes(view.your_seat));
    return pot && [pot.explanation, ...(view.side_bet?.hits ?? []).map(tellHit)].map((line) => el("p", {}, line));
  }

  function sitDown(seat) {
    const limits = `From ${money(view.min_buy_in)}${view.max_buy_in ? ` to ${money(view.max_buy_in)}` : ""}. Your account has ${money(kiosk.player.balance)}.`;
    const value = Math.max(view.min_buy_in, Math.min(10 * view.min_buy_in, view.max_buy_in ?? Infinity, kiosk.player.balance));
    const wait = view.stakes.big_blind && view.hand && checkField("wait_for_big_blind", "Wait for the big blind, and post nothing");
    ask("Buy in", [el("p.soft", {}, limits), moneyField("amount", "Amount", { value }), wait], "Sit down", (body) =>
      send("seats", { seat, card: kiosk.player.card, ...body }),
    );
  }

  const joinList = () => oneAtATime(() => api.post("waiting/", { table: id }).then(kiosk.showLobby));
  const addOn = () => ask("Add chips", [moneyField("amount", "Amount")], "Add chips", (body) => send(`seats/${view.your_seat}/add-on`, body).then(onMoney));
  const addBots = () => oneAtATime(async () => accept(await api.post(`demo/tables/${id}/bots/`)));
  const mayAddBots = () => kiosk.room.demo && view.your_seat && view.kind === "electronic" && view.seats_taken < Math.min(4, view.seat_count);

  function drawWaiting() {
    const [seat, { hand }] = [ownSeat(), view];
    if (view.floor_call) return el("p.note.bad", {}, "The floor has been called. Play and the clocks stand still until a supervisor comes.");
    const waiting = view.turns.map((turn) => (turn.seat ? `seat ${turn.seat}` : "the dealer")).join(", ");
    const offer = [
      maySit() && button("Sit down", () => sitDown(), "primary"),
      !seat && view.seats_taken === view.seat_count && button("Join the waiting list", joinList, "primary"),
      seat?.sitting_out && button("Come back", tap(`seats/${seat.seat}/come-back`), "primary"),
      seat?.stack === 0 && !seat.in_hand && view.kind === "electronic" && button("Add chips", addOn, "primary"),
      mayAddBots() && view.seats_taken === 1 && button("Play with bots", addBots, "primary"),
    ];
    const title =
      (seat?.stopped && !seat.in_hand && "You have reached your limit for today") ||
      (seat?.sitting_out && "You are sitting out") ||
      (waiting && `Waiting for ${waiting}`) ||
      (view.next_deal_at && "Next hand") ||
      (view.status === "open" ? "Waiting for players" : `The table is ${view.status}`);
    const own = hand?.players.find((player) => player.seat === view.your_seat && player.status !== "out");
    return [
      el(".prompt", {}, el("h2", {}, title), view.next_deal_at && drawClock({ deadline: view.next_deal_at }, view.pause_seconds), offer),
      hand?.result ? drawResult(hand, view.side_bet) : own && el("p.held", {}, drawCards([...own.down, ...own.up, ...own.aside])),
    ];
  }

  function drawSide() {
    const [seat, ruling] = [ownSeat(), view.hand?.rulings.at(-1)];
    const at = (route, body) => tap(`seats/${seat.seat}/${route}`, body);
    const callFloor = () => ask("Call the floor", [textField("reason", "What is wrong?")], "Call the floor", (body) => send("floor-call", body));
    const tools = [
      button("Rules", () => showRules(view)),
      view.pay_table && button("Pay table", () => oneAtATime(() => showPayTable(view))),
      seat && [
        view.kind === "electronic" && button("Add chips", addOn),
        !seat.sitting_out && button("Sit out", at("sit-out")),
        "blind" in view.stakes && button("Straddle", at("straddle", { straddles: !seat.straddles }), "", { "aria-pressed": String(seat.straddles) }),
        mayAddBots() && button("Add bots", addBots),
        !view.floor_call && button("Call the floor", callFloor),
        view.kind === "electronic" && (seat.leaving ? button("Stay", at("come-back")) : button("Leave", at("leave", { after_hand: true }), "danger")),
      ],
    ];
    return [
      el("", {}, el("h1", {}, view.name), el("p", {}, stakesOf(view)), el("small", {}, view.hand && `Hand ${view.hand.number}`)),
      el(".menu", {}, tools),
      seat?.leaving && el("p.note", {}, "You leave when this hand ends."),
      ruling && !view.hand.result && el("p.note", {}, withPips(ruling.instruction)),
      el("ol.story", { "aria-label": "The hand so far" }, drawStory(view.hand)),
    ];
  }

  api.follow(id, (name, data) => name === "table" && accept(data), signal);
  return el(".table.playing", {}, stage, dock, side);
}
