// The table that this console page shows: its latest view, and the way to send it commands.

import { setUnit } from "../shared/amounts.js";
import { Api } from "../shared/api.js";
import { setServerTime } from "../shared/clock.js";
import { FollowedTable } from "../shared/followed-table.js";
import { setCurrency } from "../shared/money.js";
import { isUnpaid } from "../shared/view.js";

/** What the Django view put in the page: the table's id, the user, the games and the room. */
export const config = JSON.parse(document.getElementById("setting").textContent);
setCurrency(config.room);

const csrfToken = document.querySelector("[name=csrfmiddlewaretoken]").value;

/** Go to the sign-in page, which says why, and leads back to this table. */
function signInAgain() {
  location.assign(`/admin/login/?${new URLSearchParams({ next: location.pathname, ended: 1 })}`);
}

/** The client of the console's API, signed in with the user's session. */
export const api = new Api("/admin/api/", () => ({ "X-CSRFToken": csrfToken }), signInAgain);

const followed = new FollowedTable(api, config.table, (view) => table.setView(view));

export const table = {
  view: null,
  /** Set while one tap sends several commands, so that the screen does not flicker through them. */
  redrawPaused: false,
  redraw: () => {},

  /** Whether the user is the dealer who is signed on here. */
  get userIsDealer() {
    return this.view.dealer === config.staff;
  },

  /** Whether the user is this table's dealer, or a supervisor. */
  get userIsInCharge() {
    return this.userIsDealer || config.may.OVERRIDE;
  },

  get game() {
    return config.games[this.view.game];
  },

  /** The hand that has not been paid yet, or null between hands. */
  get currentHand() {
    return isUnpaid(this.view.hand) ? this.view.hand : null;
  },

  /** The seats that can be dealt into the next hand. */
  get readySeats() {
    return this.view.seats.filter(
      (seat) =>
        (this.view.tournament || !(seat.sitting_out || seat.stopped)) &&
        (this.game.banked || seat.stack > 0),
    );
  },

  /** Take a new view and redraw, unless a later view has already arrived. */
  setView(view) {
    if (this.view && view.version < this.view.version) return;
    this.view = view;
    setUnit(view.tournament);
    setServerTime(view.server_time);
    if (!this.redrawPaused) this.redraw();
  },

  /** Post to one of the table's routes, and return the answer. */
  post(route, body, headers) {
    return api.post(`tables/${config.table}/${route}/`, body, headers);
  },

  /** Send a command, and take the view that it leads to. */
  send(route, body) {
    // Each command of a series needs the last one's view, so none waits for the stream.
    return followed.send(route, body, { inFull: this.redrawPaused });
  },

  /**
   * Send a command with a supervisor's badge and PIN. The answer is the supervisor's view, so the
   * dealer's own is left to the event stream.
   */
  sendCountersigned(route, body, badge, pin) {
    return this.post(route, body, { Badge: encodeURIComponent(badge), Pin: pin });
  },

  /** Keep the view up to date from the table's event stream, and call `redraw` on each change. */
  follow(redraw) {
    this.redraw = redraw;
    followed.follow();
  },
};
