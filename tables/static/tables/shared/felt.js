// Drawing a table from its view. It knows no game's rules.

import { drawCards, withPips } from "./cards.js";
import { drawClock } from "./clock.js";
import { el, range } from "./dom.js";
import { money, signedMoney } from "./money.js";
import { tell, tellHit, words } from "./words.js";

const SAID = ["check", "call", "bet", "raise", "stand_pat", "drew", "chose", "bring_in", "match"];
const GONE = ["fold", "surrender", "drop", "out", "dead", "muck"];

/** `onSeat(number)` makes a seat a button, wherever `mayTap(number)` says so. */
export function drawFelt(view, { legend, onSeat, mayTap = () => false }) {
  const { hand } = view;
  const hasDealer = view.kind === "live" && !view.your_seat;
  const places = view.seat_count + (hasDealer ? 1 : 0);
  const nearest = hasDealer ? 0 : (view.your_seat ?? 1);
  const seats = range(1, view.seat_count).map((number) => {
    const where = placeOf((number - nearest) / places);
    return [drawBet(view, number, where), drawSeat(view, number, where, mayTap(number) && onSeat)];
  });
  const tray = hasDealer && el(".spot.tray", { "--x": 0, "--y": 1 }, "Dealer");
  return el(".felt", {}, drawCentre(view, hand, legend), tray, seats);
}

/** Clockwise from the near edge, at even steps round a table twice as long as it is wide. */
function placeOf(share) {
  const [straight, radius] = [1.1, 1];
  const half = 2 * straight + Math.PI * radius;
  const along = (((share % 1) + 1) % 1) * 2 * half + straight;
  const [side, gone] = [Math.floor(along / half) % 2 ? -1 : 1, along % half];
  const turned = Math.max(0, gone - 2 * straight) / radius;
  const x = straight - Math.min(gone, 2 * straight) - radius * Math.sin(turned);
  return { "--x": ((side * x) / (straight + radius)).toFixed(3), "--y": (side * Math.cos(turned)).toFixed(3) };
}

const inPlay = (hand) => ["playing", "awaiting_payment"].includes(hand?.status);
const winningCards = (hand) => hand?.result?.pots.flatMap((pot) => pot.winners.flatMap((share) => share.cards)) ?? [];

function drawCentre(view, hand, legend) {
  const common = hand?.bank ? [...hand.bank.up, ...hand.bank.down] : (hand?.board ?? []);
  const cards = drawCards(common, hand?.game === "criss-cross" ? "cross" : "", hand?.bank ? [] : winningCards(hand));
  const side = hand?.status === "playing" && hand.pots.length > 1 ? hand.pots : [];
  const pots = [
    inPlay(hand) && !hand.bank && hand.pot > 0 && `Pot ${money(hand.pot)}`,
    side.map((pot, place) => `${place ? "Side" : "Main"} ${money(pot.amount)}`),
    !inPlay(hand) && view.carried > 0 && `Carried ${money(view.carried)}`,
    view.side_bet && `Jackpot ${money(view.side_bet.meter)}`,
    view.jack_pot_due && "Jack pot next",
    hand?.bank && common.length > 0 && "The bank",
  ].flat().filter(Boolean);
  const chips = el(".pots", {}, pots.map((text) => el("span.chip", {}, text)));
  return el(".spot.centre", {}, common.length ? cards : el(".legend", {}, legend), chips);
}

/** The seat's part in the hand. Between hands that is the last one, unless the seat is empty now. */
function playerAt(view, number) {
  return view.seats.some((seat) => seat.seat === number) ? view.hand?.players.find((p) => p.seat === number) : undefined;
}

function drawBet(view, number, where) {
  const [player, seat] = [playerAt(view, number), view.seats.find((each) => each.seat === number)];
  const net = player && view.hand.result?.seats.find((each) => each.seat === number).net;
  if (seat?.ante) return el("span.spot.chip.bet", where, money(seat.ante));
  if (net) return el(`span.spot.chip.bet.${net > 0 ? "gain" : "loss"}`, where, signedMoney(net));
  return player?.bet > 0 && !view.hand.result && el("span.spot.chip.bet", where, money(player.bet));
}

function drawSeat(view, number, where, onSeat) {
  const [seat, player] = [view.seats.find((each) => each.seat === number), playerAt(view, number)];
  const turn = view.turns.find((each) => each.seat === number);
  const plate = (...children) =>
    onSeat
      ? el("button.plate", { type: "button", "data-key": `seat ${number}`, onclick: () => onSeat(number) }, children)
      : el(".plate", {}, children);
  where = { ...where, "data-seat": number };
  if (!seat) return el(".spot.seat.empty", where, drawCards([]), plate(el("span", {}, `Seat ${number}`), onSeat && el("b", {}, "Free")));

  const own = number === view.your_seat;
  const cards = player ? [...player.down, ...player.up] : [];
  const state = [
    own && "own",
    turn && "turn",
    seat.sitting_out && "away",
    player?.status === "out" && !player.up.length && !view.every_card && "out",
    player && view.hand.result?.seats.find((each) => each.seat === number).net > 0 && "won",
  ];
  const spacing = [cards.length > 4 && "tight", cards.length === 13 && "rows"].filter(Boolean).join(".");
  const [label, name] = [statusOf(view.hand, seat, player), own ? "You" : (seat.name ?? (seat.guest && "Guest"))];
  return el(
    `.spot.seat.${state.filter(Boolean).join(".")}`,
    where,
    drawCards(cards, spacing, view.hand?.bank ? [] : winningCards(view.hand)),
    plate(
      el("span", {}, name ? `${number} · ${name}` : `Seat ${number}`),
      el("b", {}, money(seat.stack)),
      label && el("em", {}, label),
      view.hand?.button === number && el("i.marker", { title: "The button" }, "D"),
      seat.side_bet && el("i.marker.side", { title: "Side bet" }, "J"),
      turn && drawClock(turn, view.clock_seconds),
    ),
  );
}

function statusOf(hand, seat, player) {
  if (!player || !inPlay(hand)) return (seat.stopped && "Stopped") || (seat.leaving && "Leaving") || (seat.sitting_out && "Sitting out");
  const own = (event) => event.seat === seat.seat;
  if (player.status === "out") return words(hand.events.findLast((e) => own(e) && GONE.includes(e.kind))?.kind ?? "out");
  if (player.status === "all_in") return "All in";
  const since = hand.events.slice(hand.events.findLastIndex((event) => /^(deal|passed|turn_up)/.test(event.kind)) + 1);
  const last = since.findLast((event) => own(event) && [...SAID, "discard"].includes(event.kind));
  return last && ({ discard: `Drew ${last.cards.length}`, chose: "Ready" }[last.kind] ?? words(last.kind));
}

/** Who wins what, and why. */
export function drawResult({ result, events, rulings, bank }, sideBet) {
  if (result.void) return el("p.note", {}, withPips(rulings.findLast((r) => r.effect === "void")?.instruction ?? "The hand is void."));
  // Against the bank a winner's own wagers stay where they are, so only the winnings are paid.
  const paid = (share, pot) => {
    const amount = share.amount - (bank && share.seat ? pot.amount : 0);
    if (bank && !amount) return el("b", {}, "Push");
    return el(share.seat ? "b.gain" : "b.loss", {}, `${money(amount)} to ${share.seat ? `seat ${share.seat}` : "the bank"}`);
  };
  const pots = result.pots.map((pot) =>
    el("li", {}, el("span.grow", {}, pot.explanation), pot.winners.map((share) => [drawCards(share.cards), paid(share, pot)])),
  );
  const matched = events.slice(events.findLastIndex((event) => event.kind === "win") + 1).filter((e) => e.kind === "match");
  const hits = (sideBet?.hits ?? []).map(tellHit);
  const rest = [...hits, ...matched.map(tell), result.rake > 0 && `The rake is ${money(result.rake)}.`, result.carry > 0 && `${money(result.carry)} is carried to the next deal.`];
  return el("ul.results", {}, pots, rest.filter(Boolean).map((line) => el("li", {}, line)));
}

/** The hand so far. The list is laid out from its end, so that the latest line stays in sight. */
export function drawStory(hand) {
  return (hand?.events ?? []).map(tell).filter(Boolean).reverse().map((line) => el("li", {}, line));
}
