// The dialogs that show a table's rules and its pay table.

import { showDialog } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { describeStakes, humanize } from "../shared/text.js";
import { api, kiosk } from "./session.js";

// In the order of a pay table's `pays`.
const PAID_HANDS = [
  "Pair or less",
  "Two pair",
  "Three of a kind",
  "Straight",
  "Flush",
  "Full house",
  "Four of a kind",
  "Straight flush",
  "Royal flush",
];
const FIXED_PRIZE_HANDS = ["four_of_a_kind", "full_house", "flush"];
// The house options that are listed even where the table leaves them at their default.
const ALWAYS_LISTED = ["limit", "scoring", "openers"];

const drawRow = (name, value) => el("tr", {}, el("th", {}, name), el("td.number", {}, value));
const drawRows = (...rows) => el("table", {}, el("tbody", {}, rows));

/** Show the game's rules, with this table's stakes, clock and house options. */
export function showRules(view) {
  const game = kiosk.games[view.game];
  const options = game.options.filter(
    ({ name }) => view.house[name] || ALWAYS_LISTED.includes(name),
  );
  const rows = drawRows(
    drawRow("Stakes", describeStakes(view)),
    drawRow("Clock", `${view.clock_seconds} seconds, and a time bank of ${view.time_bank_seconds}`),
    view.time_charge &&
      drawRow(
        "Time charge",
        `${formatMoney(view.time_charge)} for ${view.time_charge_minutes} minutes`,
      ),
    options.map((option) => drawOption(option, view.house[option.name] ?? option.default)),
  );
  showDialog(game.name, el("p", {}, game.rules), rows);
}

function drawOption(option, value) {
  const name = [humanize(option.name), el("br"), el("small", {}, option.meaning)];
  return drawRow(name, formatOption(option, value));
}

function formatOption(option, value) {
  if (option.is_money) return formatMoney(value);
  if (value === true) return "Yes";
  if (Array.isArray(value)) return value.join(", ");
  return String(value ?? "");
}

/** Show what the call bet pays for each hand, and what the side bet pays if there is one. */
export async function showPayTable(view) {
  const payTables = await api.list("pay-tables/");
  const { pays } = payTables.find(({ id }) => id === view.pay_table);
  const jackpots = view.jackpot ? await api.list("jackpots/") : [];
  const jackpot = jackpots.find(({ id }) => id === view.jackpot);
  const rows = PAID_HANDS.map((hand, index) => drawRow(hand, `${pays[index]} to 1`));
  showDialog("The call bet pays", drawRows(rows.reverse()), jackpot && drawSideBetPrizes(jackpot));
}

function drawSideBetPrizes(jackpot) {
  return [
    el("h3", {}, `The side bet of ${formatMoney(jackpot.stake)} pays, if you call`),
    drawRows(
      drawRow("Royal flush", `The meter: ${formatMoney(jackpot.meter)}`),
      drawRow("Straight flush", "A tenth of the meter"),
      FIXED_PRIZE_HANDS.map((hand) => drawRow(humanize(hand), formatMoney(jackpot[hand]))),
    ),
  ];
}
