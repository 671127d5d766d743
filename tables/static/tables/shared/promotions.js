// Follows a table's promotions, and draws their pools, rules, hits and near misses.

import { formatCards } from "./cards.js";
import { showDialog } from "./dialogs.js";
import { button, el, sleep } from "./dom.js";
import { formatMoney } from "./money.js";

// Other tables feed the pools, and supervisors sign elsewhere, so the table's stream does not tell.
const REFRESH_MS = 60000;
const REFRESH_AFTER_A_HIT_MS = 4000;

/** Keeps what `tables/{id}/promotions/` says. It asks nothing of a table that takes no drop. */
export class FollowedPromotions {
  fund = null;
  notices = [];
  enterable = null;
  enterable_again = [];
  #view = null;
  #key = null;
  #latestRequest = 0;
  #askedAt = 0;

  /** Until any `signal` aborts, call `onChange(haveNoticesChanged)` after each change. */
  constructor(api, onChange, signal = null) {
    this.api = api;
    this.onChange = onChange;
    this.signal = signal;
    this.#keepRefreshing();
  }

  /** Take the table's latest view, and ask again if there may be news. */
  update(view) {
    this.#view = view;
    const { kind, last_hand, hand, promotional_drop, promotion_hand, dealer, unfollowed } = view;
    // A live table is told of a hit before the hand is paid, and its dealer of what can be entered.
    const live = kind === "live" && [
      view.hand?.status === "playing" || view.version,
      last_hand,
      Boolean(hand?.result),
      dealer,
      unfollowed?.last,
    ];
    const isLatest = promotion_hand !== null && promotion_hand === last_hand;
    const key = JSON.stringify([promotional_drop, promotion_hand, isLatest, live]);
    if (key !== this.#key) this.refresh();
    this.#key = key;
  }

  /** Ask now. A failure is left to the next time. */
  async refresh() {
    const isWanted = this.#view?.promotional_drop || this.fund || this.notices.length > 0;
    if (!isWanted) return;
    this.#askedAt = performance.now();
    this.#latestRequest += 1;
    const request = this.#latestRequest;
    const answer = await this.api.get(`tables/${this.#view.id}/promotions/`).catch(() => null);
    if (!answer || request !== this.#latestRequest || this.signal?.aborted) return;
    const differs = (name) => JSON.stringify(answer[name]) !== JSON.stringify(this[name]);
    const changed = ["fund", "notices", "enterable", "enterable_again"].filter(differs);
    Object.assign(this, answer);
    if (changed.length > 0) this.onChange(changed.includes("notices"));
  }

  async #keepRefreshing() {
    while (!this.signal?.aborted) {
      await sleep(REFRESH_AFTER_A_HIT_MS);
      const isDue = performance.now() - this.#askedAt >= REFRESH_MS;
      const isWaiting = this.notices.some((notice) => notice.is_waiting);
      if ((isDue || isWaiting) && !this.signal?.aborted) await this.refresh();
    }
  }
}

/** Draw a hit or a near miss. */
export function drawPromotionNotice({ hand, promotion, is_hit, says }) {
  const heading = el("b", {}, `${promotion}, hand ${hand}. `);
  return el(`p.note.brief${is_hit ? ".good" : ""}`, {}, heading, says);
}

/** Say which hand leads a high hand's period, and until when. Return null for a bad beat. */
export function describeLead({ period_end, leaders }, locale) {
  if (!period_end) return null;
  const until = new Date(period_end).toLocaleTimeString(locale, { timeStyle: "short" });
  if (leaders.length === 0) return `No hand yet. The period ends at ${until}.`;
  const [{ hand_name, cards }] = leaders;
  const tables = [...new Set(leaders.map(({ table_name }) => table_name))].join(" and ");
  return `To beat by ${until}: ${hand_name} (${formatCards(cards)}), at ${tables}.`;
}

/** Draw a button that says what each of a fund's promotions would pay, and shows their rules. */
export function drawOffers(fund, locale) {
  const drawOne = ({ name, on_offer }) =>
    el("span", {}, el("span", {}, name), " ", el("b", {}, formatMoney(on_offer)));
  const showRules = () => showPromotions(fund, locale);
  return button(fund.promotions.map(drawOne), showRules, "offers", { "data-key": "promotions" });
}

/** Show a fund's promotions, with their pools and all their rules. */
export function showPromotions(fund, locale) {
  const drawOne = (promotion) => {
    const lead = describeLead(promotion, locale);
    const rules = promotion.rules.map((rule) => el("li", {}, rule));
    return [
      el("h3", {}, `${promotion.name}: ${formatMoney(promotion.on_offer)}`),
      lead && el("p.note.brief", {}, lead),
      el("ul", {}, rules),
    ];
  };
  const pools = [...fund.promotions, { ...fund.reserve, name: "the reserve" }];
  const held = pools.map(({ name, in_pool }) => `${formatMoney(in_pool)} in ${name}`);
  showDialog(
    fund.name,
    fund.promotions.map(drawOne),
    el("h3", {}, "The drop"),
    el("p", {}, `${fund.rule} There is ${held.join(", ")}.`),
    el("p", {}, `Tables: ${fund.table_names.join(", ")}.`),
  );
}
