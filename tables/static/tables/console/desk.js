// The console's hold on one table: its latest view, and the way to send it commands.

import { Api } from "../shared/api.js";
import { setServerTime } from "../shared/clock.js";
import { useCurrency } from "../shared/money.js";

export const setting = JSON.parse(document.getElementById("setting").textContent);
useCurrency(setting.room);

const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;
export const api = new Api("/admin/api/", () => ({ "X-CSRFToken": csrf }), () => location.reload());

export const desk = {
  view: null,
  // Set while one tap makes several commands, so that the screen does not flicker through them.
  holding: false,
  draw: () => {},

  get isDealer() {
    return this.view.dealer === setting.staff;
  },
  get isInCharge() {
    return this.isDealer || setting.role === "supervisor";
  },
  get game() {
    return setting.games[this.view.game];
  },
  /** The hand that has not been paid yet, if there is one. */
  get play() {
    return ["playing", "awaiting_payment"].includes(this.view.hand?.status) ? this.view.hand : null;
  },

  accept(view) {
    if (this.view && view.version < this.view.version) return;
    this.view = view;
    setServerTime(view.server_time);
    if (!this.holding) this.draw();
  },

  query(route, body) {
    return api.post(`tables/${setting.table}/${route}/`, body);
  },

  async send(route, body) {
    this.accept(await this.query(route, body));
  },

  /** The answer is the supervisor's view, so the dealer's own is left to the stream. */
  countersigned(route, body, badge, pin) {
    return api.post(`tables/${setting.table}/${route}/`, body, { Badge: encodeURIComponent(badge), Pin: pin });
  },

  follow(draw) {
    this.draw = draw;
    api.follow(setting.table, (name, data) => name === "table" && this.accept(data));
  },
};
