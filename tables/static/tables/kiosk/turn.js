// The player's own turn, and the cards that it may need.

import { byRank, drawCard, drawCards, UNKNOWN } from "../shared/cards.js";
import { drawClock } from "../shared/clock.js";
import { checkField } from "../shared/dialogs.js";
import { button, el, fill, range } from "../shared/dom.js";
import { money } from "../shared/money.js";
import { plainMoves, sizedMoves } from "../shared/moves.js";
import { count, words } from "../shared/words.js";
import { kiosk } from "./session.js";

// Thirteen cards are chosen from the back row forward, as people set them, and sent front first.
const ROWS = [["Back", 0, 5], ["Middle", 5, 10], ["Front", 10, 13]];

export function drawTurn(view, turn, act) {
  const own = view.hand?.players.find((player) => player.seat === turn.seat);
  const [withCards, clock] = [turn.actions.find((choice) => choice.cards), drawClock(turn, view.clock_seconds)];
  const plain = plainMoves(turn, act, kiosk.games);
  if (withCards) return drawChoosing(withCards, own.down, turn, { act, plain, clock });
  const title = { ante: "Place your ante", choose_game: "Choose the next game" }[turn.actions[0].action] ?? "Your turn";
  const usual = view.hand?.events.find((event) => event.kind === "ante" && event.seat === turn.seat)?.amount;
  if (turn.actions[0].action !== "ante") {
    return [el(".prompt", {}, el("h2", {}, title), clock), el(".row.moves", {}, plain), sizedMoves(view, turn, act)];
  }
  const side = view.side_bet && checkField("side_bet", `Side bet of ${money(view.side_bet.stake)}`);
  const ante = (body) => act({ ...body, side_bet: side?.read() });
  return [el(".prompt", {}, el("h2", {}, title), side?.node, plain, clock), sizedMoves(view, turn, ante, { usual })];
}

function drawChoosing({ action, cards: wanted }, held, turn, { act, plain, clock }) {
  const anyNumber = turn.actions.some((choice) => choice.action === "stand_pat");
  const send = (cards) => act({ action, cards: cards.join("") });
  if (held.includes(UNKNOWN)) {
    const counts = range(anyNumber ? 1 : wanted, wanted).map((n) => button(`${words(action)} ${n}`, () => send(Array(n).fill(UNKNOWN))));
    return [el(".prompt", {}, el("h2", {}, "Your turn"), clock), el(".row.moves", {}, plain, counts)];
  }

  const [holder, sorted, inRows] = [el(""), held.toSorted(byRank), wanted === 13];
  const title = {
    discard: anyNumber ? "Tap the cards to discard" : `Discard ${count(wanted, "card")}`,
    pass: `Pass ${count(wanted, "card")} to the left`,
    set: inRows ? "Tap your back five, then your middle five" : `Tap ${wanted} cards, in the order that you will turn them`,
  }[action];
  let chosen = [];

  function toggle(card) {
    if (chosen.includes(card)) chosen = chosen.filter((other) => other !== card);
    else if (chosen.length < wanted) chosen.push(card);
    draw();
  }

  function draw() {
    const all = inRows && chosen.length === 10 ? [...chosen, ...sorted.filter((card) => !chosen.includes(card))] : chosen;
    const slots = (label, from, to) => el("span.slots", {}, label, drawCards(range(from, to - 1).map((place) => all[place])));
    const ready = anyNumber ? all.length > 0 : all.length === wanted;
    const inOrder = () => (inRows ? ROWS.toReversed().flatMap(([, from, to]) => all.slice(from, to)) : all);
    const cards = sorted.map((card) => drawCard(card, "button", { type: "button", "aria-pressed": String(chosen.includes(card)), onclick: () => toggle(card) }));
    fill(
      holder,
      el(".prompt", {}, el("h2", {}, title), clock, plain, button(words(action), () => send(inOrder()), "primary", { disabled: !ready })),
      el("p.held", {}, cards),
      action === "set" && el("p.row", {}, inRows ? ROWS.map((row) => slots(...row)) : slots("", 0, wanted)),
    );
  }
  draw();
  return holder;
}
