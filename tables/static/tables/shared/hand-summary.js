// Draws a hand in words: its result, and the list of its events.

import { formatAmount } from "./amounts.js";
import { drawCards, formatCards, knownCards, markWildCards, withSuitSymbols } from "./cards.js";
import { el } from "./dom.js";
import { describeEvent, describeSideBetWin } from "./text.js";
import { eventsAfterLast, findBySeat, markOwn, wordFor } from "./view.js";

const ORDERS = { push: "Push", pay: "Pay", return: "Return", take: "Take" };

/** Say what the dealer does with one seat's total in a pay list, such as "Take $30". */
export function describeOrder({ order, total }) {
  return total ? `${ORDERS[order]} ${formatAmount(Math.abs(total))}` : "No chips move";
}

/** Say what a finished hand won or lost for the viewer, who played it: "You won $12". */
export function describeOutcome({ result, your_seat }) {
  const { net } = findBySeat(result.seats, your_seat);
  if (net > 0) return `You won ${formatAmount(net)}`;
  if (net < 0) return `You lost ${formatAmount(-net)}`;
  return result.void ? "Void" : "You broke even";
}

/** Draw who wins what, and why. With the view's `sideBet`, its wins are listed too. */
export function drawResult(hand, sideBet) {
  if (hand.result.void) {
    const ruling = hand.rulings.findLast(({ effect }) => effect === "void");
    return el("p.note", {}, withSuitSymbols(ruling?.instruction ?? "The hand is void."));
  }
  const isOwn = ({ seats }) => seats.includes(hand.your_seat);
  const ownFirst = hand.result.pots.toSorted((a, b) => isOwn(b) - isOwn(a));
  const pots = ownFirst.map((pot) => drawPot(hand, pot));
  const notes = resultNotes(hand, sideBet).map((note) => el("li", {}, note));
  return markWildCards(el("ul.results", {}, pots, notes), hand);
}

function drawPot(hand, pot) {
  const winners = pot.winners.map((winner) => [
    hand.bank && !winner.seat && winner.cards.length > 0 && el("small", {}, "The bank's"),
    drawCards(winner.cards),
    drawPayment(hand, pot, winner),
  ]);
  return el("li", {}, el("span.grow", {}, pot.your_explanation ?? pot.explanation), winners);
}

function drawPayment(hand, pot, winner) {
  // Against the bank a winner's own wagers stay where they are, so only the winnings are paid.
  const amount = hand.bank && winner.seat ? winner.amount - pot.amount : winner.amount;
  if (hand.bank && !amount) {
    const onTheSide = findBySeat(hand.players, winner.seat)?.side_stakes ?? {};
    return el("b", {}, Object.keys(onTheSide).length > 0 ? "Even, in all" : "Push");
  }
  // A bonus or a side bet may win back only a part of what the other wagers lose.
  if (!winner.seat || amount < 0) {
    return el("b.loss", {}, `${formatAmount(Math.abs(amount))} to the bank`);
  }
  const payee = winner.seat === hand.your_seat ? "you" : `seat ${winner.seat}`;
  return el("b.gain", {}, `${formatAmount(amount)} to ${payee}`);
}

/** Describe the money that moves apart from the pots. */
function resultNotes(hand, sideBet) {
  const { result } = hand;
  const events = markOwn(hand.events, hand);
  const afterWins = eventsAfterLast(events, (event) => event.kind === "win");
  const matches = afterWins.filter((event) => event.kind === "match");
  const chop = events.filter((event) => ["chop", "taken_back"].includes(event.kind));
  const notes = markOwn(sideBet?.hits ?? [], hand).map(describeSideBetWin);
  notes.push(...matches.map(describeEvent), ...chop.map(describeEvent));
  if (result.rake > 0) notes.push(`The rake is ${formatAmount(result.rake)}.`);
  if (result.promotional_drop > 0) {
    notes.push(`The promotional drop is ${formatAmount(result.promotional_drop)}.`);
  }
  if (result.carry > 0) notes.push(`${formatAmount(result.carry)} is carried to the next deal.`);
  return notes;
}

/**
 * Draw a hand's events as list items, the latest first. The stylesheet lays the list out from its
 * end, so that the latest stays in sight.
 */
export function drawEvents(hand) {
  if (!hand) return [];
  const events = withBoardsNamed(markOwn(hand.events, hand));
  const lines = events.map((event) => describeEvent(inGamesWords(hand, event)));
  for (const player of hand.players) {
    const isDealt = ({ kind, seat }) =>
      kind === "passed" || (seat === player.seat && ["deal", "draw"].includes(kind));
    const own = describeOwnCards(player);
    if (own) lines.splice(events.findLastIndex(isDealt) + 1, 0, own);
  }
  if (hand.bomb) lines.unshift("A bomb pot");
  return lines
    .filter(Boolean)
    .reverse()
    .map((line) => el("li", {}, line));
}

/** Give an event the name that the hand's game has for it. */
function inGamesWords(hand, event) {
  // Against the bank this amount has the seat's own wagers in it, and may be less than they were.
  if (hand.bank && event.kind === "win") return { ...event, kind: "collect" };
  const sideStakes = findBySeat(hand.players, event.seat)?.side_stakes ?? {};
  return { ...event, kind: wordFor(hand, event.kind), isSideBet: event.kind in sideStakes };
}

/** Once a hand is run twice, have each deal say which board it is for. */
function withBoardsNamed(events) {
  const named = [];
  let deal = "deal_board";
  for (const event of events) {
    if (event.kind === "run_twice") deal = "deal_first_board";
    if (event.kind === "second_board") deal = "deal_second_board";
    else named.push(event.kind === "deal_board" ? { ...event, kind: deal } : event);
  }
  return named;
}

/** Describe a player's hidden cards, which a view names only to the person who held them. */
function describeOwnCards({ down, discards }) {
  const held = knownCards(down);
  const thrown = knownCards(discards);
  const parts = [];
  if (held.length > 0) parts.push(`Your cards: ${formatCards(held)}`);
  if (thrown.length > 0) parts.push(`Your discards: ${formatCards(thrown)}`);
  return parts.join(". ");
}
