// Keeps the player's last hand at a table, and draws the button that sums it up and opens it.

import { formatAmount } from "../shared/amounts.js";
import { runCommand } from "../shared/commands.js";
import { closeDialogs } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { describeOutcome } from "../shared/hand-summary.js";
import { findBySeat } from "../shared/view.js";
import { isOwnTurn } from "./alerts.js";
import { showPastHand } from "./past-hands.js";
import { api } from "./session.js";

export class LastHand {
  /** The latest finished hand that the player was dealt into here, once it has been fetched. */
  hand = null;
  #considered = null;
  /** The number of the latest hand that was seen to be played without the player. */
  #watched = null;
  /** For the hand's dialog, which covers the table. It shows while the player has a turn. */
  #backToTurn = button("Back to your turn", closeDialogs, "primary");

  /** Make one that calls `onChange()` whenever its hand changes, until `signal` aborts. */
  constructor(signal, onChange) {
    this.signal = signal;
    this.onChange = onChange;
  }

  /** Fetch a view's last hand if it is new. The view itself may have moved on to the next. */
  async update(view) {
    const { hand, last_hand: number, unfollowed } = view;
    this.#backToTurn.hidden = !isOwnTurn(view);
    const wasWatched = number === this.#watched;
    if (hand && !hand.your_seat) this.#watched = hand.number;
    if (!number || number === this.#considered) return;
    this.#considered = number;
    if (unfollowed || wasWatched || number === this.#watched) return;
    // A refusal means that the player was not dealt in, or that no play was recorded.
    const fetched = await api.get(`hands/${number}/`).catch(() => null);
    if (this.signal.aborted || !fetched?.your_seat || fetched.number < this.hand?.number) return;
    this.hand = fetched;
    this.onChange();
  }

  draw() {
    const { hand } = this;
    if (!hand) return null;
    const open = () => runCommand(() => showPastHand(hand, { back: this.#backToTurn }));
    const content = [el("b", {}, `Last hand: ${describeOutcome(hand)}`), drawReason(hand)];
    return button(content, open, "last-hand", { "data-key": "last hand" });
  }
}

/** Draw why the pot that matters most to the player went as it did. */
function drawReason(hand) {
  const { players, result, your_seat } = hand;
  if (players.some(({ rows }) => rows)) return el("small", {}, describePoints(hand));
  const isWon = ({ winners }) => winners.some(({ seat }) => seat === your_seat);
  const isOwn = ({ seats }) => seats.includes(your_seat);
  const pot = result.pots.find(isWon) ?? result.pots.find(isOwn) ?? result.pots[0];
  return pot && el("small", {}, pot.your_explanation);
}

/** Say what the player won from each opponent at Chinese Poker, or paid them. */
function describePoints({ players, result, your_seat }) {
  function describePair({ amount, seats, winners }) {
    const other = seats.find((seat) => seat !== your_seat);
    if (winners.length === 0) return `level with seat ${other}`;
    return `${formatAmount(amount)} ${winners[0].seat === your_seat ? "from" : "to"} seat ${other}`;
  }
  const pairs = result.pots.filter(({ seats }) => seats.includes(your_seat)).map(describePair);
  const opening = findBySeat(players, your_seat).rows?.foul ? "You fouled" : "By the rows";
  return `${opening}: ${pairs.join(", ")}.`;
}
