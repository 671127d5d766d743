// Draws promotions at the kiosk: in the lobby, and beside a table.

import { button, el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import {
  describeLead,
  drawOffers,
  drawPromotionNotice,
  FollowedPromotions,
  showPromotions,
} from "../shared/promotions.js";
import { api, kiosk } from "./session.js";

// What each TableClient has been told of its table's promotions.
const followed = new WeakMap();

/** Draw a tile for each promotion that is running. A tap on one shows the rules. */
export function drawPromotionTiles(funds) {
  const running = funds.filter((fund) => fund.tables.length > 0);
  const tiles = running.flatMap((fund) => fund.promotions.map((each) => drawTile(fund, each)));
  return tiles.length > 0 && el(".lobby-offers", {}, tiles);
}

function drawTile(fund, promotion) {
  const { locale } = kiosk.room;
  const content = [
    el("span", {}, el("span", {}, promotion.name), el("b", {}, formatMoney(promotion.on_offer))),
    el("small", {}, describeLead(promotion, locale) ?? promotion.rules[0], " Tap for the rules."),
  ];
  const key = { "data-key": `promotion ${promotion.id}` };
  return button(content, () => showPromotions(fund, locale), "offers", key);
}

/** Draw a TableClient's pools, and its latest hits and near misses. */
export function drawTablePromotions(table) {
  if (!followed.has(table)) followed.set(table, follow(table));
  const promotions = followed.get(table);
  promotions.update(table.view);
  const { fund, notices } = promotions;
  return [notices.map(drawPromotionNotice), fund && drawOffers(fund, kiosk.room.locale)];
}

function follow(table) {
  function onChange(haveNoticesChanged) {
    table.onView();
    if (haveNoticesChanged) table.onBalanceChange(); // A prize may have been signed for.
  }
  return new FollowedPromotions(api, onChange, table.signal);
}
