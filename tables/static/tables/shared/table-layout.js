// Draws a table from above: its seats, bets, cards and pots. It knows no game's rules.

import { formatAmount, formatSignedAmount } from "./amounts.js";
import { drawCards, knownCards, markWildCards, nameRanks, UNKNOWN } from "./cards.js";
import { drawClock } from "./clock.js";
import { el, range } from "./dom.js";
import { describeOrder } from "./hand-summary.js";
import { totalOf } from "./side-stakes.js";
import { humanize } from "./text.js";
import { eventsAfterLast, findBySeat, hasNewOccupant, isUnpaid, wordFor } from "./view.js";

// The kinds of event that label a seat: one that is still in the hand, and one that is out of it.
const ACTION_EVENTS = [
  "check",
  "call",
  "bet",
  "raise",
  "stand_pat",
  "drew",
  "chose",
  "bring_in",
  "match",
  "discard",
];
const EXIT_EVENTS = ["fold", "surrender", "drop", "out", "dead", "muck"];

const BOARD_CARDS = 5;
const MOST_IN_A_LINE = 7;

// The table's outline is two straight sides joined by half circles of radius 1.
const HALF_SIDE = 1.1;
const SIDE = 2 * HALF_SIDE;
const HALF_OUTLINE = SIDE + Math.PI;

/**
 * Draw a table, with the viewer's seat or else the dealer nearest. `legend` shows in the centre
 * while no cards are there. A seat that `mayTap(number)` allows is a button for `onSeat(number)`.
 */
export function drawTableLayout(view, { legend, onSeat, mayTap = () => false }) {
  const showsDealer = isDealersView(view);
  const places = showsDealer ? view.seat_count + 1 : view.seat_count;
  const nearest = showsDealer ? 0 : (view.your_seat ?? 1);
  const seats = range(1, view.seat_count).map((number) => {
    const position = positionOnOutline((number - nearest) / places);
    const onTap = mayTap(number) ? () => onSeat(number) : null;
    return [drawBet(view, number, position), drawSeat(view, number, position, onTap)];
  });
  const dealer = showsDealer && el(".spot.tray", { "--x": 0, "--y": 1 }, "Dealer");
  return markWildCards(el(".felt", {}, drawCentre(view, legend), dealer, seats), view.hand);
}

/**
 * Return the point that is `fraction` of the way round the table, clockwise from the middle of the
 * near side. It is given as the CSS variables `--x` and `--y`, each from -1 to 1.
 */
function positionOnOutline(fraction) {
  const positiveFraction = ((fraction % 1) + 1) % 1;
  // Measured from the right end of the near side. The far half mirrors the near half.
  const distance = positiveFraction * 2 * HALF_OUTLINE + HALF_SIDE;
  const mirror = Math.floor(distance / HALF_OUTLINE) % 2 === 0 ? 1 : -1;
  const alongHalf = distance % HALF_OUTLINE;
  const angle = Math.max(0, alongHalf - SIDE);
  const x = HALF_SIDE - Math.min(alongHalf, SIDE) - Math.sin(angle);
  return {
    "--x": ((mirror * x) / (HALF_SIDE + 1)).toFixed(3),
    "--y": (mirror * Math.cos(angle)).toFixed(3),
  };
}

/** List the cards that won a pot. None are marked in a game against the bank. */
function winningCards(hand) {
  if (!hand?.result || hand.bank) return [];
  return hand.result.pots.flatMap((pot) => pot.winners).flatMap((winner) => winner.cards);
}

/** Draw the board or the bank's cards, with the pots under them. */
function drawCentre(view, legend) {
  const { hand } = view;
  const cards = hand?.bank ? [...hand.bank.up, ...hand.bank.down] : (hand?.board ?? []);
  const labels = potLabels(view);
  if (hand?.bank && cards.length > 0) labels.push("The bank");
  const chips = labels.map((label) => el("span.chip", {}, label));
  if (hand?.wild_ranks?.length > 0) {
    chips.push(el("span.chip.wild", {}, `★ ${nameRanks(hand.wild_ranks)} wild`));
  }
  let middle = el(".legend", {}, legend);
  if (hand?.run_twice) middle = drawTwoBoards(hand);
  else if (hand?.board_places?.length > 0) middle = drawCross(hand);
  else if (cards.length > 0) middle = drawCards(cards, "", winningCards(hand));
  return el(".spot.centre", {}, middle, el(".pots", {}, chips));
}

/** Draw a board whose cards have places, with those that are yet to be turned face down. */
function drawCross(hand) {
  const cards = hand.board_places.map((_, index) => hand.board[index] ?? UNKNOWN);
  const cross = drawCards(cards, "cross", winningCards(hand));
  for (const [index, place] of hand.board_places.entries()) {
    const card = cross.children[index];
    card.style.gridArea = place;
    card.setAttribute("aria-label", `${place}: ${card.getAttribute("aria-label")}`);
  }
  return cross;
}

/** Draw both boards of a hand that is run twice, with an empty slot for each card to come. */
function drawTwoBoards(hand) {
  function drawBoard(name, cards) {
    const slots = Array.from({ length: BOARD_CARDS }, (_, index) => cards[index]);
    return [el("span", {}, name), drawCards(slots, "", winningCards(hand))];
  }
  return el(".boards", {}, drawBoard("First", hand.board), drawBoard("Second", hand.second_board));
}

function potLabels(view) {
  const { hand } = view;
  const labels = [];
  if (isUnpaid(hand) && !hand.bank && hand.pot > 0) {
    labels.push(`${potName(view)} ${formatAmount(hand.pot)}`);
  }
  if (hand?.status === "playing" && hand.pots.length > 1) {
    for (const [index, pot] of hand.pots.entries()) {
      labels.push(`${index === 0 ? "Main" : `Side ${index}:`} ${formatAmount(pot.amount)}`);
    }
  }
  if (!isUnpaid(hand) && view.carried > 0) labels.push(`Carried ${formatAmount(view.carried)}`);
  if (view.side_bet) labels.push(`Jackpot ${formatAmount(view.side_bet.meter)}`);
  if (view.jack_pot_due) labels.push("Jack pot next");
  return labels;
}

function potName({ hand, kill }) {
  if (hand.bomb) return "Bomb pot";
  return kill ? "Kill pot" : "Pot";
}

/** Find a seat's player in the current or the last hand. An empty seat or a newcomer has none. */
function playerAt(view, number) {
  if (!view.hand || !findBySeat(view.seats, number) || hasNewOccupant(view, number))
    return undefined;
  return findBySeat(view.hand.players, number);
}

/** Return what a player won or lost in a hand, or 0 until it has a result. */
function netOf(hand, player) {
  return player && hand.result ? findBySeat(hand.result.seats, player.seat).net : 0;
}

/** Return what a player takes from the pots of a pot game, even if that is less than they bet. */
function potWinnings(hand, player) {
  if (!player || !hand.result || hand.bank || hand.pot === 0) return 0;
  const shares = hand.result.pots.flatMap((pot) => pot.winners);
  const own = shares.filter(({ seat }) => seat === player.seat);
  return own.reduce((sum, { amount }) => sum + amount, 0);
}

/** Draw the chips in front of a seat: its next ante, its bet, or what it won or lost. */
function drawBet(view, number, position) {
  const { hand } = view;
  const seat = findBySeat(view.seats, number);
  const player = playerAt(view, number);
  const chip = (text, classes = "") => el(`span.spot.chip.bet.${classes}`, position, text);
  if (seat?.ante) return chip(describeBet(seat.ante, totalOf(seat.side_stakes)));
  if (!player) return null;
  const onTheSide = totalOf(player.side_stakes);
  if (!hand.result)
    return player.bet > 0 ? chip(describeBet(player.bet - onTheSide, onTheSide)) : null;
  // A dealer sees one figure for a seat, the pay list's. Nor does a pot's winner show a loss.
  if (isDealersView(view) || winsLessThanStaked(hand, player)) return null;
  const net = netOf(hand, player);
  return net ? chip(formatSignedAmount(net), net > 0 ? "gain" : "loss") : null;
}

/** Write a seat's bet, with any side bets at fixed odds apart: "$10 + $5". */
function describeBet(amount, onTheSide) {
  return onTheSide ? `${formatAmount(amount)} + ${formatAmount(onTheSide)}` : formatAmount(amount);
}

function winsLessThanStaked(hand, player) {
  return potWinnings(hand, player) > 0 && netOf(hand, player) <= 0;
}

/** Draw a seat's figure: what the dealer has to move there, or else its stack if that is true. */
function drawFigure(view, seat) {
  const pay = isDealersView(view) && findBySeat(view.pay_list?.seats ?? [], seat.seat);
  if (pay?.total) return el(`b.order.${pay.total > 0 ? "gain" : "loss"}`, {}, describeOrder(pay));
  return showsStacks(view) && el("b", {}, formatAmount(seat.stack));
}

function isDealersView(view) {
  return view.kind === "live" && !view.your_seat;
}

/** Whether the seats' stacks are true. A past hand against a live bank had none that were. */
function showsStacks({ keeps_stacks, hand }) {
  return keeps_stacks ?? !(hand?.bank && !hand.commitment);
}

/** Draw a seat that nobody sits in: a free one, or one that is held. */
function drawEmptySeat(view, number, attributes, onTap) {
  const hold = findBySeat(view.holds ?? [], number);
  const content = hold
    ? [el("span", {}, `${number} · ${hold.yours ? "You" : (hold.name ?? "Waiting list")}`)]
    : [el("span", {}, `Seat ${number}`)];
  if (hold || onTap) content.push(el("b", {}, hold ? "Held" : "Free"));
  content.push(drawButtonMarker(view, number));
  const selector = hold ? ".spot.seat.empty.reserved" : ".spot.seat.empty";
  return el(selector, attributes, drawCards([]), drawNameplate(number, onTap, content));
}

function drawSeat(view, number, position, onTap) {
  const seat = findBySeat(view.seats, number);
  const attributes = { ...position, "data-seat": number };
  if (!seat) return drawEmptySeat(view, number, attributes, onTap);

  const player = playerAt(view, number);
  const turn = findBySeat(view.turns, number);
  const status = seatStatus(view, seat, player);
  const nameplate = drawNameplate(number, onTap, [
    el("span", {}, seatTitle(view, seat)),
    drawFigure(view, seat),
    status && el("em", {}, status),
    drawButtonMarker(view, number),
    seat.side_bet && el("i.marker.jackpot", { title: "Side bet" }, "J"),
    turn && drawClock(turn, view.clock_seconds),
  ]);
  const node = el(".spot.seat", attributes, drawPlayerCards(view.hand, player), nameplate);
  if (number === view.your_seat) node.classList.add("own");
  if (turn) node.classList.add("turn");
  if (seat.sitting_out) node.classList.add("away");
  if (player?.status === "out" && !player.up.length && !view.every_card) node.classList.add("out");
  if (netOf(view.hand, player) > 0 || potWinnings(view.hand, player) > 0) node.classList.add("won");
  return node;
}

/** Draw the button if it is at this seat. Between hands it stands where the next hand has it. */
function drawButtonMarker({ hand, next_button, bomb_pot }, number) {
  if (next_button && !bomb_pot?.due) {
    return next_button === number && el("i.marker", { title: "The next button" }, "D");
  }
  return hand?.button === number && el("i.marker", { title: "The button" }, "D");
}

function drawPlayerCards(hand, player) {
  const cards = player ? [...player.down, ...player.up] : [];
  const classes = [];
  const faces = knownCards(cards).length;
  if (cards.length > MOST_IN_A_LINE && faces > 0) classes.push("rows");
  else if (cards.length > 4) classes.push("tight");
  if (player?.rows) classes.push("set");
  if (faces === MOST_IN_A_LINE) classes.push("small");
  const node = drawCards(cards, classes.join("."), winningCards(hand));
  if (player?.up.length > 0) {
    for (const card of [...node.children].slice(0, player.down.length)) {
      card.classList.toggle("unseen", !card.classList.contains("back"));
    }
  }
  // A hand that is out leaves the table, but stays in sight, dimmed, for whoever knows its cards.
  if (player?.status === "out" && knownCards(player.down).length > 0) {
    Object.assign(node.style, { visibility: "visible", filter: "brightness(0.7)" });
  }
  return node;
}

function drawNameplate(number, onTap, content) {
  if (!onTap) return el(".plate", {}, content);
  return el(
    "button.plate",
    { type: "button", "data-key": `seat ${number}`, onclick: onTap },
    content,
  );
}

function seatTitle(view, { seat, name, guest }) {
  if (seat === view.your_seat) return `${seat} · You`;
  if (name) return `${seat} · ${name}`;
  return guest ? `${seat} · Guest` : `Seat ${seat}`;
}

/** Say in a word or two what a seat is doing, if there is anything to say. */
function seatStatus(view, seat, player) {
  const { hand } = view;
  if (hasHeldPrize(view, seat)) return "Jackpot held";
  if (!isDealersView(view) && !seat.sitting_out && winsLessThanStaked(hand, player)) {
    return `Wins ${formatAmount(potWinnings(hand, player))}`;
  }
  if (player?.rows?.foul) return "Foul";
  if (player && isUnpaid(hand)) return playerStatus(hand, player) ?? extraBlind(view, seat);
  if (seat.stopped) return "Stopped";
  if (seat.leaving) return "Leaving";
  if (seat.must_agree) return "Yet to agree";
  if (seat.sitting_out) return view.tournament ? "Away" : "Sitting out";
  if (view.question?.agreed.includes(seat.seat)) return "Agrees";
  if (isUnpaid(hand) && hand.bomb) return "Sits this one out";
  return null;
}

/** Whether a seat's jackpot is not to be paid. While it plays on, its action is shown instead. */
function hasHeldPrize(view, seat) {
  if (findBySeat(view.pay_list?.seats ?? [], seat.seat)?.held_prize > 0) return true;
  return !seat.in_hand && seat.unpaid_prizes?.length > 0;
}

/** Name the straddle or the kill that a seat posted, until the flop. */
function extraBlind({ hand, straddle, kill }, { seat }) {
  if (hand.board.length > 0) return null;
  if (straddle?.posted.includes(seat)) return "Straddle";
  return kill?.seat === seat ? "Kill" : null;
}

/** Say how a player left the hand, or else what they last did in this round. */
function playerStatus(hand, player) {
  function lastOwnEvent(events, kinds) {
    return events.findLast((event) => event.seat === player.seat && kinds.includes(event.kind));
  }
  if (player.status === "all_in") return "All in";
  if (player.status === "out")
    return humanize(wordFor(hand, lastOwnEvent(hand.events, EXIT_EVENTS)?.kind ?? "out"));

  const startsRound = (event) => /^(deal|passed|turn_up)/.test(event.kind);
  const action = lastOwnEvent(eventsAfterLast(hand.events, startsRound), ACTION_EVENTS);
  if (!action) return null;
  if (action.kind === "discard") return `Drew ${action.cards.length}`;
  if (action.kind === "chose") return "Ready";
  return humanize(wordFor(hand, action.kind));
}
