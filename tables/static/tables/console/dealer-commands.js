// Sends what the dealer enters in a hand. Down cards are entered automatically.

import { runCommand } from "../shared/commands.js";
import { findBySeat, offersAction } from "../shared/view.js";
import { config, table } from "./table-client.js";

/** Find the turn that is the dealer's own, such as to deal or to pay. */
export function findDealerTurn() {
  return findBySeat(table.view.turns, null);
}

/** List a turn's choices that deal. Their `faces` has a "d" for a down card and a "u" for an up. */
export function dealsOwed(turn) {
  return (turn?.actions ?? []).filter((choice) => choice.faces);
}

/** Take an action on a turn, whether it is the dealer's or a seat's. */
export function sendAction(turn, body) {
  return table.send("actions", { turn: turn.id, ...body });
}

/**
 * Enter every down card that is owed, and return whether there were any. With `follows` they are
 * part of the last tap, and are undone with it.
 */
export async function dealDownCards({ follows = false } = {}) {
  const turn = findDealerTurn();
  if (!turn || !offersAction(turn, "deal_unseen")) return false;
  await sendAction(turn, { action: "deal_unseen", follows });
  return true;
}

/** List the extra cards that are due, which the dealer has to be told to deal. */
export function extraCardsDue() {
  return table.view.shortcuts?.extra_cards ?? [];
}

function owesOnlyDownCards() {
  const deals = dealsOwed(findDealerTurn());
  const isRoutine = deals.length > 0 && extraCardsDue().length === 0;
  return isRoutine && deals.every((choice) => !choice.faces.includes("u"));
}

/**
 * Run `command`, enter the down cards if they are all that is then left to deal, and redraw once.
 * A table with a shoe gets its cards from that.
 */
export async function withAutoDeal(command) {
  table.redrawPaused = true;
  try {
    await command();
    while (!config.has_shoe && owesOnlyDownCards()) await dealDownCards({ follows: true });
  } finally {
    table.redrawPaused = false;
    table.redraw();
  }
}

/** Run a tap's command through both `runCommand` and `withAutoDeal`. */
export function runDealerCommand(command) {
  return runCommand(() => withAutoDeal(command));
}
