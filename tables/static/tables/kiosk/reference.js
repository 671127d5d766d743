// What a player can look up: the rules of a table, its pay table, and their own past hands.

import { oneAtATime } from "../shared/connection.js";
import { show } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { drawFelt, drawResult, drawStory } from "../shared/felt.js";
import { money, signedMoney } from "../shared/money.js";
import { stakesOf, words } from "../shared/words.js";
import { disputeButton } from "./disputes.js";
import { api, kiosk } from "./session.js";

const HANDS = ["Pair or less", "Two pair", "Three of a kind", "Straight", "Flush", "Full house", "Four of a kind", "Straight flush", "Royal flush"];

const rows = (cells) => el("table", {}, el("tbody", {}, cells.map(([name, value]) => el("tr", {}, el("th", {}, name), el("td.number", {}, value)))));

export function showRules(view) {
  const game = kiosk.games[view.game];
  const valueOf = ({ name, is_money, default: usual }, value = view.house[name] ?? usual) =>
    is_money ? money(value) : value === true ? "Yes" : [value].flat().join(", ");
  const inForce = game.options.filter(({ name }) => view.house[name] || ["limit", "scoring", "openers"].includes(name));
  const house = inForce.map((option) => [[words(option.name), el("br"), el("small", {}, option.meaning)], valueOf(option)]);
  const charge = view.time_charge ? [["Time charge", `${money(view.time_charge)} for ${view.time_charge_minutes} minutes`]] : [];
  const clock = `${view.clock_seconds} seconds, and a time bank of ${view.time_bank_seconds}`;
  show(game.name, el("p", {}, game.rules), rows([["Stakes", stakesOf(view)], ["Clock", clock], ...charge, ...house]));
}

export async function showPayTable(view) {
  const { pays } = (await api.list("pay-tables/")).find((table) => table.id === view.pay_table);
  const jackpot = view.jackpot && (await api.list("jackpots/")).find(({ id }) => id === view.jackpot);
  const prizes = jackpot && [
    ["Royal flush", `The meter: ${money(jackpot.meter)}`],
    ["Straight flush", "A tenth of the meter"],
    ...["four_of_a_kind", "full_house", "flush"].map((hand) => [words(hand), money(jackpot[hand])]),
  ];
  const side = prizes && [el("h3", {}, `The side bet of ${money(jackpot.stake)} pays, if you call`), rows(prizes)];
  show("The call bet pays", rows(HANDS.map((hand, place) => [hand, `${pays[place]} to 1`]).reverse()), side);
}

export async function showPastHands(cursor) {
  const page = await api.get(`players/${kiosk.player.id}/hands/?order=newest&limit=10${cursor ? `&cursor=${cursor}` : ""}`);
  const time = new Intl.DateTimeFormat(kiosk.room.locale, { dateStyle: "medium", timeStyle: "short" });
  const row = (played) =>
    el(
      "tr",
      {},
      el("td", {}, button(`Hand ${played.hand}`, () => oneAtATime(() => showHand(played, cursor)), "quiet")),
      el("td", {}, time.format(new Date(played.ended_at))),
      el("td", {}, kiosk.games[played.game].name),
      el(`td.number.${played.net > 0 ? "gain" : played.net < 0 ? "loss" : ""}`, {}, played.status === "void" ? "Void" : signedMoney(played.net)),
    );
  const older = page.next && el("p", {}, button("Older", () => oneAtATime(() => showPastHands(page.next))));
  show("Your past hands", page.results.length ? el("table", {}, el("tbody", {}, page.results.map(row))) : el("p", {}, "None yet."), older);
}

async function showHand(played, cursor) {
  const footer = el(".row", {}, button("Back", () => oneAtATime(() => showPastHands(cursor))), await disputeButton(played.hand));
  if (played.status === "unverified") return show(`Hand ${played.hand}`, el("p", {}, "The dealer recorded only its result."), footer);
  const hand = await api.get(`hands/${played.hand}/`);
  const seats = hand.result.seats;
  const view = { hand, seats, turns: [], your_seat: played.seat, seat_count: Math.max(...seats.map(({ seat }) => seat)) };
  return show(
    `Hand ${hand.number}`,
    el(".stage", {}, drawFelt(view, { legend: kiosk.games[hand.game].name })),
    drawResult(hand),
    el("details", {}, el("summary.check", {}, "Every move"), el("ol.story", {}, drawStory(hand))),
    footer,
  );
}
