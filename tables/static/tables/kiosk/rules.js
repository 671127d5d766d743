// The dialogs that show a table's rules and its pay table.

import { formatAmount } from "../shared/amounts.js";
import { showDialog } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { describeLimits } from "../shared/side-stakes.js";
import { describeStakes, humanize } from "../shared/text.js";
import { describeHouseRules } from "./house-rules.js";
import { api, kiosk } from "./session.js";

const FIXED_PRIZE_HANDS = ["four_of_a_kind", "full_house", "flush"];

const drawRow = (name, value) => el("tr", {}, el("th", {}, name), el("td.number", {}, value));
const drawRows = (...rows) => el("table", {}, el("tbody", {}, rows));

/** Show the game's rules, with this table's stakes, clock and house options. */
export function showRules(view) {
  const game = kiosk.gameOf(view.game);
  const rows = drawRows(
    drawRow("Stakes", describeStakes(view)),
    view.side_bet_offers.map((offer) => drawRow(offer.title, describeLimits(offer))),
    drawRow("Clock", `${view.clock_seconds} seconds, and a time bank of ${view.time_bank_seconds}`),
    view.time_charge &&
      drawRow(
        "Time charge",
        `${formatAmount(view.time_charge)} for ${view.time_charge_minutes} minutes`,
      ),
    describeHouseRules(view, game).map(drawHouseRule),
  );
  showDialog(game.name, el("p", {}, game.rules), rows);
}

function drawHouseRule({ name, meaning, value }) {
  return drawRow([name, el("br"), el("small", {}, meaning)], value);
}

/** Show what each wager pays for each hand, and what the jackpot pays if there is one. */
export async function showPayTable(view) {
  const payTables = view.pay_table ? await api.list("pay-tables/") : [];
  const { wagers } = payTables.find(({ id }) => id === view.pay_table) ?? kiosk.gameOf(view.game);
  const jackpots = view.jackpot ? await api.list("jackpots/") : [];
  const jackpot = jackpots.find(({ id }) => id === view.jackpot);
  showDialog("Pay table", wagers.map(drawWager), jackpot && drawSideBetPrizes(jackpot));
}

function drawWager({ title, meaning, hands, pays }) {
  const rows = hands.map((hand, index) => drawRow(hand, `${pays[index]} to 1`));
  return [el("h3", {}, title), el("p.soft", {}, meaning), drawRows(rows.reverse())];
}

function drawSideBetPrizes(jackpot) {
  return [
    el("h3", {}, `The side bet of ${formatAmount(jackpot.stake)} pays, if you call`),
    drawRows(
      drawRow("Royal flush", `The meter: ${formatAmount(jackpot.meter)}`),
      drawRow("Straight flush", "A tenth of the meter"),
      FIXED_PRIZE_HANDS.map((hand) => drawRow(humanize(hand), formatAmount(jackpot[hand]))),
    ),
  ];
}
