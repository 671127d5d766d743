// Puts the API's names, stakes and events into English.

import { formatAmount } from "./amounts.js";
import { formatCards, knownCards } from "./cards.js";
import { questionWords } from "./questions.js";

// The ways to state a table's stakes. The first is used for which the table has every amount.
const STAKE_FORMATS = [
  { label: "Ante", keys: ["min_ante", "max_ante"], separator: " to " },
  { label: "Bets", keys: ["min_bet", "max_bet"], separator: " to " },
  { label: "Limit", keys: ["small_bet", "big_bet"], separator: " / " },
  { label: "Blinds", keys: ["small_blind", "big_blind"], separator: " / " },
  { label: "Blind", keys: ["blind"] },
  { label: "Ante", keys: ["ante"] },
];

// What a seat does, by the kind of event.
const SEAT_EVENTS = {
  ante: "antes",
  blind: "posts",
  bring_in: "brings in",
  check: "checks",
  call: "calls",
  play: "plays for",
  bet: "bets",
  raise: "raises to",
  fold: "folds",
  surrender: "surrenders",
  drop: "drops out rather than match the pot",
  match: "matches",
  borrow: "borrows",
  returned: "takes back",
  win: "wins",
  collect: "collects",
  show: "shows",
  muck: "mucks",
  deal: "gets",
  turn_up: "turns",
  stand_pat: "stands pat",
  drew: "has drawn",
  chose: "has chosen",
  in: "is in",
  out: "is out",
  dead: "has a dead hand",
  timeout: "is out of time",
  recount: "is recounted at",
  prove: "proves openers",
  exposed: "had exposed",
  count: "has the wrong number of cards",
  early: "acted out of turn",
  make_jack: "makes it a jack",
  taken_back: "takes back",
  ask: "corrects how many cards to draw",
  discard_extra: "discards down to a full hand",
  early_chips: "forfeits, for acting out of turn,",
  false_openers: "opened without openers",
};

// The verbs above that do not simply lose an "s" after "You".
const AFTER_YOU = { has: "have", is: "are", matches: "match" };

// The events that belong to no seat.
const TABLE_EVENTS = {
  deal_board: "The board:",
  show_board: "The board:",
  deal_bank: "The bank gets",
  show_bank: "The bank shows",
  exposed_bank: "The bank had exposed",
  count_bank: "The bank has the wrong number of cards",
  duplicate: "A card is there twice",
  passed: "The cards are passed",
  carry: "The pot is carried:",
  rake: "The rake is",
  promotional_drop: "The promotional drop is",
  void: "The hand is void",
  all_passed: "All pass, and take back their chips",
  faced: "Face up in the pack:",
  premature: "Turned too soon:",
  run_twice: "All agree to run it twice",
  deal_first_board: "The first board:",
  deal_second_board: "The second board:",
  chop: "The blinds are chopped",
};

export function capitalize(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** Turn a name from the API into a label: "stand_pat" becomes "Stand pat". */
export function humanize(name) {
  return capitalize(name).replaceAll("_", " ");
}

/** Write a number with its noun: "1 card", "2 cards". */
export function pluralize(number, noun) {
  return number === 1 ? `${number} ${noun}` : `${number} ${noun}s`;
}

/** State a table's stakes, such as "Blinds $1 / $2". */
export function describeStakes({ stakes, house }) {
  const format = STAKE_FORMATS.find(({ keys }) => keys.every((key) => stakes[key]));
  if (!format) return `${formatAmount(house.point)} a point`;
  const amounts = format.keys.map((key) => formatAmount(stakes[key]));
  return `${format.label} ${amounts.join(format.separator)}`;
}

/** Name seats in order: "seat 2", or "seats 1, 2 and 5". */
export function nameSeats(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  if (sorted.length === 1) return `seat ${sorted[0]}`;
  return `seats ${sorted.slice(0, -1).join(", ")} and ${sorted.at(-1)}`;
}

/** Say who a table is waiting for, or return null if it waits for nobody. */
export function describeWait({ turns, question }) {
  if (turns.length === 0) return null;
  const seats = turns.map((turn) => turn.seat).filter(Boolean);
  const names = seats.length > 0 ? [nameSeats(seats)] : [];
  if (seats.length < turns.length) names.push("the dealer");
  const wait = `Waiting for ${names.join(" and ")}`;
  return question ? `${wait} to say ${questionWords(question).toSay}` : wait;
}

/**
 * Describe an event in one line, or return null for a deal that the viewer did not see. One that is
 * marked as the viewer's `own` says "You". The `kind` of one that `isSideBet` is that bet's title.
 */
export function describeEvent({ kind, seat, amount, cards, own, isSideBet }) {
  const seen = knownCards(cards);
  if (/^(deal|draw)/.test(kind) && seen.length === 0) return null;
  if (kind === "discard") return `${seatDoes(seat, own, "discards")} ${cards.length}`;
  const parts = [eventPhrase(kind, seat, own, isSideBet)];
  if (amount) parts.push(formatAmount(amount));
  if (seen.length > 0) parts.push(formatCards(seen));
  return parts.join(" ");
}

function eventPhrase(kind, seat, own, isSideBet) {
  if (!seat) return TABLE_EVENTS[kind] ?? humanize(kind);
  if (isSideBet) return seatDoes(seat, own, `bets ${kind} for`);
  if (SEAT_EVENTS[kind]) return seatDoes(seat, own, SEAT_EVENTS[kind]);
  return `${own ? "You" : `Seat ${seat}`}: ${humanize(kind)}`;
}

/** Put a subject before a phrase that starts with its verb: "Seat 2 folds", or "You fold". */
function seatDoes(seat, own, phrase) {
  if (!own) return `Seat ${seat} ${phrase}`;
  return `You ${phrase.replace(/^\w+/, (verb) => AFTER_YOU[verb] ?? verb.replace(/s$/, ""))}`;
}

/** Describe one of the `hits` of a view's side bet. */
export function describeSideBetWin({ seat, hand_class, amount, held, own }) {
  const bet = own ? "your side bet" : `the side bet of seat ${seat}`;
  const win = `${humanize(hand_class)}: ${bet} wins ${formatAmount(amount)}.`;
  return held ? `${win} It is not paid at the table: a supervisor must approve it.` : win;
}
