// Tells the player why they are not being dealt in, and gives them the button that helps.

import { roundDownToChip } from "../shared/chips.js";
import { runCommand } from "../shared/commands.js";
import { button } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { describeCosts } from "../shared/notices.js";
import { describeStakes, pluralize } from "../shared/text.js";
import { showAddChipsForm } from "./buy-in.js";
import { kiosk } from "./session.js";

// For each `reason` of a view's `kept_out`, a function from the view to its `title` and `text`,
// with the `label` of its button if the usual one would not do.
const WORDS = {
  floor_called: () => ({
    title: "The floor has been called",
    text: "Play and the clocks stand still until a supervisor comes.",
  }),
  shut_out: () => ({
    title: "You cannot play at present",
    text: "Your account is excluded, barred or closed. The cashier pays out your balance.",
  }),
  loss_limit: ({ kept_out }) => ({
    title: "You have reached your limit for today",
    text: `Your daily loss limit leaves too little for a hand. It starts again on ${describeDayAndTime(kept_out.until)}.`,
  }),
  limit_in_use: () => ({
    title: "Your limit is in use at another table",
    text: "Your chips there take up all that you may still lose today. Leave one of the tables.",
  }),
  moved: (view) => newStakes(view, "You were moved to a table with other games or stakes"),
  stakes_changed: (view) => newStakes(view, "This table's stakes have changed"),
  short_stack: ({ kept_out }) => ({
    title: "You need more chips to be dealt in",
    text: `Add at least ${formatMoney(kept_out.chips_needed)}. If your account is short, pay in first.`,
  }),
  timed_out: () => ({
    title: "You are sitting out",
    text: "Your time ran out more than once, so you are not dealt in until you come back.",
  }),
  sitting_out: () => ({
    title: "You are sitting out",
    text: "You are not dealt in until you come back.",
  }),
  table_closed: ({ status }) => ({
    title: `The table is ${status}`,
    text: "No more hands are dealt here.",
  }),
  table_paused: () => ({
    title: "The table is paused",
    text: "The staff have stopped the deal for now. You keep your seat and your chips.",
  }),
  awaiting_approval: () => ({
    title: "The table waits for a supervisor's approval",
    text: "No hand is dealt until its set-up is signed. You keep your seat and your chips.",
  }),
  too_few_players: ({ kept_out }) => ({
    title: "Waiting for players",
    text: `The game needs ${pluralize(kept_out.players_needed, "more player")}.`,
  }),
  awaiting_big_blind: ({ stakes }) => ({
    title: "You are waiting for the big blind",
    text: `You are dealt in when it reaches you, or sooner if you post ${formatMoney(stakes.big_blind)} and any small blind that you missed.`,
    label: "Post and play",
  }),
  hand_in_play: () => ({
    title: "A hand is being played",
    text: "You are not in this one. Your seat is ready for the next that it may join.",
  }),
};

/** Return the `title`, `text` and `buttons` for a TableClient's player, if they are kept out. */
export function explainKeptOut(table) {
  const { view } = table;
  if (!view.kept_out) return null;
  const { title, text, label } = WORDS[view.kept_out.reason](view);
  const lines = [text, describeDealersPart(view), describeCashOut(view.kept_out)];
  return { title, text: lines.filter(Boolean).join(" "), buttons: drawWayOut(table, label) };
}

function drawWayOut(table, label) {
  const { kept_out, kind } = table.view;
  const send = (route) => () => runCommand(() => table.sendForSeat(route));
  if (kept_out.way_out === "come_back") {
    return button(label ?? "Come back", send("come-back"), "primary");
  }
  if (kind === "live" || ["floor_called", "hand_in_play"].includes(kept_out.reason)) return null;
  if (kept_out.way_out === "wait") return button("Other tables", kiosk.showLobby);
  const leave = button("Leave the table", send("leave"));
  if (kept_out.way_out === "leave") return leave;
  const addChips = () => showAddChipsForm(table, suggestedChips(table.view));
  return [button("Add chips", addChips, "primary"), leave];
}

/** Suggest a new buy-in, or as much of one as the account has, but never too little to play. */
function suggestedChips({ kept_out, min_buy_in, chip }) {
  const affordable = roundDownToChip(Math.min(min_buy_in, kiosk.player.balance), chip);
  return Math.max(kept_out.chips_needed, affordable);
}

/** At a live table only the dealer moves chips. */
function describeDealersPart({ kind, kept_out }) {
  if (kind !== "live") return null;
  return { add_chips: "Ask the dealer for chips.", leave: "Ask the dealer to cash you out." }[
    kept_out.way_out
  ];
}

function describeCashOut({ cashed_out_at }) {
  if (!cashed_out_at) return null;
  const time = new Date(cashed_out_at).toLocaleTimeString(kiosk.room.locale, {
    timeStyle: "short",
  });
  return `If nothing changes by ${time}, the seat is freed and its chips go back to your account.`;
}

function describeDayAndTime(moment) {
  const format = { weekday: "long", hour: "numeric", minute: "2-digit" };
  return new Date(moment).toLocaleString(kiosk.room.locale, format);
}

/** Say what the table now plays for. */
function newStakes(view, title) {
  const nameOf = (code) => kiosk.gameOf(code).name;
  const otherGames = view.games
    .filter(({ game }) => game !== view.game)
    .map((entry) => `${nameOf(entry.game)}: ${describeStakes(entry)}`);
  const terms = [`${nameOf(view.game)}: ${describeCosts(view).join(" · ")}`, ...otherGames];
  const more = kiosk.gameOf(view.game).banked ? "Rules and Pay table" : "Rules";
  return {
    title,
    text: `${terms.join(". ")}. You sit out until you agree. Tap ${more} for the details.`,
    label: "Agree and come back",
  };
}
