// One table as the kiosk's player deals with it: its latest view, and the commands they can send.

import { setUnit } from "../shared/amounts.js";
import { setServerTime } from "../shared/clock.js";
import { FollowedTable } from "../shared/followed-table.js";
import { findBySeat, withoutPredecessor } from "../shared/view.js";
import { LastHand } from "./last-hand.js";
import { addRandomness } from "./randomness.js";
import { api, kiosk } from "./session.js";
import { TournamentSeat } from "./tournament-seat.js";

// The demo offers bots until a table has this many players.
const DEMO_PLAYERS = 4;

export class TableClient {
  view = null;
  /** The number of the last hand whose players were asked to run it twice. */
  #askedTwiceIn = null;
  #followed;

  /**
   * Make a client for a table. Until `signal` aborts, it calls `onView()` after each new view. It
   * calls `onBalanceChange()` whenever the balance of the player's account may have changed.
   */
  constructor(id, { signal, onView, onBalanceChange }) {
    this.id = id;
    this.signal = signal;
    this.onView = onView;
    this.onBalanceChange = onBalanceChange;
    this.lastHand = new LastHand(signal, onView);
    this.tournamentSeat = new TournamentSeat(this);
    this.#followed = new FollowedTable(api, id, (view) => this.#setView(view), signal);
  }

  get ownSeat() {
    return findBySeat(this.view.seats, this.view.your_seat);
  }

  /** Whether the players were asked to run the latest hand twice, and not all agreed. */
  get isRunOnce() {
    const { hand, question } = this.view;
    if (question?.kind === "run_twice" || hand?.number !== this.#askedTwiceIn) return false;
    return !hand.run_twice && hand.status !== "void";
  }

  get maySit() {
    const { your_seat, kind, status } = this.view;
    const takesPlayers = kind === "electronic" && ["open", "paused"].includes(status);
    return !your_seat && takesPlayers && !this.isFull && !this.view.tournament;
  }

  /** Whether every seat is taken, or held for somebody else. */
  get isFull() {
    const { seats_taken, seat_count, holds } = this.view;
    return seats_taken + holds.filter((hold) => !hold.yours).length >= seat_count;
  }

  get mayAddBots() {
    const { your_seat, kind, seats_taken, seat_count } = this.view;
    const hasRoom = seats_taken < Math.min(DEMO_PLAYERS, seat_count);
    return (
      kiosk.room.demo && your_seat && kind === "electronic" && hasRoom && !this.view.tournament
    );
  }

  /** Keep the view up to date from the table's event stream. */
  follow() {
    this.#followed.follow();
  }

  /** Send a command to the table, and take the view that it leads to. */
  send(route, body) {
    return this.#followed.send(route, body);
  }

  /** Send a command about the player's own seat. */
  sendForSeat(route, body) {
    return this.send(`seats/${this.view.your_seat}/${route}`, body);
  }

  async addBots() {
    this.#setView(await api.post(`demo/tables/${this.id}/bots/`));
  }

  async joinWaitingList() {
    await api.post("waiting/", { table: this.id });
    kiosk.showLobby();
  }

  #setView(view) {
    // A command's answer and the stream's events can arrive in either order.
    if (this.signal.aborted || view.version < this.view?.version) return;
    if (this.view && this.view.your_seat !== view.your_seat) this.onBalanceChange();
    if (view.question?.kind === "run_twice") this.#askedTwiceIn = view.hand.number;
    this.view = withoutPredecessor(view);
    setUnit(view.tournament);
    this.lastHand.update(view);
    this.tournamentSeat.update(view);
    setServerTime(view.server_time);
    addRandomness(view);
    this.onView();
  }
}
