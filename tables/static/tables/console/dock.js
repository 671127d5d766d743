// The dock under the felt: the one thing that the dealer has to do next.

import { known, UNKNOWN, withPips } from "../shared/cards.js";
import { oneAtATime } from "../shared/connection.js";
import { ask, pinField } from "../shared/dialogs.js";
import { button, el, fill, range } from "../shared/dom.js";
import { drawResult } from "../shared/felt.js";
import { money } from "../shared/money.js";
import { plainMoves, sizedMoves } from "../shared/moves.js";
import { count, words } from "../shared/words.js";
import { desk, setting } from "./desk.js";
import { answer, dealersTurn, dealUnseen, enter, entering } from "./entries.js";
import { floorDecisions } from "./floor.js";
import { picker, publicCards } from "./picker.js";
import { drawStart } from "./start.js";

const prompt = (text, ...more) => el(".prompt", {}, el("h2", {}, text), more);

export function drawDock() {
  const { view, play } = desk;
  if (view.floor_call) {
    return [el("p.note.bad", { role: "alert" }, el("b", {}, "The floor has been called. "), view.floor_call), el(".row.moves", {}, floorDecisions())];
  }
  if (!desk.isDealer) return drawWatching(view);
  if (!play) return drawStart();
  const seatTurns = view.turns.filter((turn) => turn.seat !== null);
  const dealing = dealersTurn();
  const mustDeal = dealing?.actions.some((choice) => choice.faces);
  if (play.result) return drawPayment(dealing);
  return dealing && (mustDeal || !seatTurns.length) ? drawCardWork(dealing) : seatTurns.map((turn) => drawSeatTurn(turn, seatTurns.length > 1));
}

function drawWatching(view) {
  const vacant = view.kind === "live" && view.dealer === null;
  const waiting = view.turns.map((turn) => (turn.seat ? `seat ${turn.seat}` : "the dealer")).join(", ");
  return [
    prompt((vacant && "No dealer is signed on") || (waiting ? `Waiting for ${waiting}` : `The table is ${view.status}`)),
    vacant && setting.role === "dealer" && el(".row.moves", {}, button("Sign on", () => oneAtATime(() => desk.send("sign-on")), "primary")),
    view.hand?.result && drawResult(view.hand, view.side_bet),
  ];
}

function drawSeatTurn(turn, oneOfMany) {
  const guest = desk.view.seats.find((seat) => seat.seat === turn.seat).guest;
  const act = (body) =>
    body.action === "borrow" && !guest
      ? ask(`Borrow ${money(body.amount)}`, [pinField("pin", "The player's PIN")], "Borrow", ({ pin }) => entering(() => answer(turn, { ...body, pin })))
      : enter(() => answer(turn, body));
  const moves = [plainMoves(turn, act, setting.games), unseenMoves(turn, act)];
  const clock = !turn.deadline && button("Call the clock", () => oneAtATime(() => desk.send("clock", { turn: turn.id })), "quiet");
  if (oneOfMany) return prompt(`Seat ${turn.seat}`, moves, clock);
  return [prompt(`Seat ${turn.seat} to act`, clock), el(".row.moves", {}, moves), sizedMoves(desk.view, turn, act, { atOnce: true })];
}

/** Cards that a player discards, passes or sets stay face down, so the dealer enters only how many. */
function unseenMoves(turn, act) {
  const anyNumber = turn.actions.some((choice) => choice.action === "stand_pat");
  return turn.actions
    .filter((choice) => choice.cards)
    .flatMap(({ action, cards }) =>
      range(anyNumber ? 1 : cards, cards).map((number) =>
        button(anyNumber ? `Draw ${number}` : `${words(action)} ${count(number, "card")}`, () => act({ action, cards: UNKNOWN.repeat(number) })),
      ),
    );
}

function drawPayment(turn) {
  const { play } = desk;
  const holder = el("");
  const pay = button(play.result.void ? "Chips returned" : "Confirm payment", () => enter(() => answer(turn, { action: "pay" })), "primary");
  const mayShow = turn.actions.some((choice) => choice.cards) && button("Show a hand", () => fill(holder, drawCardWork(turn, draw)), "quiet");
  const unshown = desk.view.seats.filter(({ seat, side_bet }) => side_bet && turn.actions.some((choice) => choice.seat === seat));
  const charged = play.result.void ? [] : desk.view.seats.filter((seat) => seat.time_charge);
  const charges = charged.length > 0 && el("p.note", {}, `Collect ${money(charged[0].time_charge)} for time from ${charged.map(({ seat }) => `seat ${seat}`).join(", ")}.`);
  const reminder = unshown.length > 0 && el("p.soft", {}, "If a side bet has a flush or better, show that hand before you pay.");
  const draw = () => fill(holder, prompt(play.result.void ? "Misdeal" : play.bank ? "Take and pay" : "Push the pot", mayShow, pay), reminder, charges, drawResult(play, desk.view.side_bet));
  draw();
  return holder;
}

/** The shoe does not know which cards a seat threw away. */
const drew = (seat) => desk.play.events.some((event) => event.seat === seat && ["discard", "pass"].includes(event.kind));
const holderName = ({ action, seat }) => (seat ? `seat ${seat}` : action.endsWith("bank") ? "the bank" : "the board");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function drawCardWork(turn, onBack) {
  const named = turn.actions.filter((choice) => (choice.faces ? choice.faces.includes("u") : choice.cards));
  const offers = (action, seat = null) => turn.actions.some((choice) => choice.action === action && choice.seat === seat);
  const unseen = offers("deal_unseen") && button("Down cards are dealt", () => enter(dealUnseen), named.length ? "" : "primary");
  if (!named.length || (turn.actions.some((choice) => choice.faces) && !named[0].faces)) {
    const ruling = desk.play.rulings.at(-1);
    return [prompt("Deal"), ruling && el("p.note", {}, withPips(ruling.instruction)), el(".row.moves", {}, unseen)];
  }

  const holder = el("");
  function draw(choice) {
    const { action, seat } = choice;
    const send = (more) => answer(dealersTurn(), { action, seat: seat ?? undefined, ...more });
    const { title, wanted, submit } = choice.faces ? dealing(choice, send) : showing(choice, send);
    const onDone = (cards) => enter(() => submit(cards)).then(() => holder.isConnected && draw(choice));
    const player = desk.play.players.find((each) => each.seat === seat);
    const barred = publicCards(desk.play, seat).filter((card) => action !== "prove" || !player.up.includes(card));
    const { picked, shown, grid } = picker({ wanted, barred, pack: desk.game.pack, onDone });
    const others = named.filter((other) => other !== choice && !choice.faces === !other.faces);
    const next = named[(named.indexOf(choice) + 1) % named.length];
    const tools = [
      offers("muck", seat) && button("Muck", () => enter(() => send({ action: "muck" })), "danger"),
      action === "prove" && button("That is all", () => enter(() => send({ cards: picked.join("") || undefined }))),
      setting.has_shoe && action.startsWith("show") && !desk.play.result && !drew(seat) && button("As the shoe read", () => enter(() => send({}))),
      others.length > 0 && button(`${capital(holderName(next))} first`, () => draw(next), "quiet"),
      choice.faces && unseen,
      onBack && button("Back", onBack, "quiet"),
    ];
    fill(holder, prompt(title, shown, tools), grid);
  }
  draw(named[0]);
  return holder;
}

function dealing(choice, send) {
  const faces = choice.faces.replace(/^d+/, "");
  const wanted = faces.replaceAll("d", "").length;
  const title = choice.action === "deal_board" ? "Deal the board" : `Up ${wanted > 1 ? "cards" : "card"} of ${holderName(choice)}`;
  const submit = async (cards) => {
    await dealUnseen(); // First, so that one undo takes back the card that was named.
    await send({ cards: [...faces].map((face) => (face === "u" ? cards.shift() : UNKNOWN)).join("") });
  };
  return { title, wanted, submit };
}

function showing(choice, send) {
  const { play } = desk;
  const holder = play.players.find((player) => player.seat === choice.seat) ?? (choice.action === "show_bank" ? play.bank : { up: play.board });
  const up = choice.action.startsWith("show") ? known(holder.up) : [];
  const verb = { turn_up: "turns", prove: "shows openers" }[choice.action] ?? (choice.cards === 13 ? "shows, front to back" : "shows");
  const submit = (cards) => send({ cards: [...up, ...cards].join("") });
  return { title: `${capital(holderName(choice))} ${verb}`, wanted: choice.cards - up.length, submit };
}
