// Looks things up in a view: the API's picture of a table, as one player or employee may see it.
//
// A view's `seats` are the people at the table, and its `hand.players` are those dealt in. Each of
// its `turns` is a decision that is awaited, and lists the `actions` that the viewer may take.

/** Find the entry for a seat number in a list of seats, players, turns or results. */
export function findBySeat(entries, number) {
  return entries.find((entry) => entry.seat === number);
}

/** Whether there is a hand, and it has not been paid yet. */
export function isUnpaid(hand) {
  return ["playing", "awaiting_payment"].includes(hand?.status);
}

/** Whether a seat is taken by somebody who did not play the view's hand from it. */
export function hasNewOccupant(view, number) {
  return findBySeat(view.seats, number)?.dealt_in === false;
}

/**
 * Return a view without its last hand, if somebody else played that from the viewer's seat.
 * Whatever goes by seat number would show the other's ante, moves and loss as the viewer's own.
 */
export function withoutPredecessor(view) {
  const { hand, your_seat, side_bet } = view;
  if (!hand || hand.your_seat === your_seat || !findBySeat(hand.players, your_seat)) return view;
  return { ...view, hand: null, side_bet: side_bet && { ...side_bet, bettors: [], hits: [] } };
}

/** Mark as `own` the events, or other entries with a seat, that were the viewer's in a hand. */
export function markOwn(entries, { your_seat }) {
  return entries.map((entry) => ({
    ...entry,
    own: Boolean(your_seat) && entry.seat === your_seat,
  }));
}

/** Return a hand's own word for an action or an event: Three Card Poker's for "call" is "play". */
export function wordFor(hand, name) {
  return hand?.words?.[name] ?? name;
}

/** Whether a turn offers the action with this name. */
export function offersAction(turn, name) {
  return turn.actions.some((choice) => choice.action === name);
}

/** Return the board that is being dealt: in a hand that is run twice, the second once it begins. */
export function currentBoard(hand) {
  return hasEvent(hand, "second_board") ? hand.second_board : hand.board;
}

/** Whether an event of this kind has happened in a hand. */
export function hasEvent(hand, kind) {
  return hand.events.some((event) => event.kind === kind);
}

/** Return what a seat anted in a hand, if it did. */
export function anteOf(hand, seat) {
  return hand?.events.find((event) => event.kind === "ante" && event.seat === seat)?.amount;
}

/** List the events after the last one that `matches`, or all of them if none does. */
export function eventsAfterLast(events, matches) {
  return events.slice(events.findLastIndex(matches) + 1);
}
