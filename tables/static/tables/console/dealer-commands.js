// Sends what the dealer enters in a hand, and undoes it. Down cards are entered automatically.

import { runCommand } from "../shared/commands.js";
import { findBySeat, offersAction } from "../shared/view.js";
import { config, table } from "./table-client.js";

// How many automatic deals followed the dealer's last tap, and the view's version after them.
let autoDeals = { version: null, count: 0 };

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

/** Enter every down card that is owed, and return how many hands got some. */
export async function dealDownCards() {
  const turn = findDealerTurn();
  if (!turn || !offersAction(turn, "deal_unseen")) return 0;
  await sendAction(turn, { action: "deal_unseen" });
  return dealsOwed(turn).filter((choice) => choice.faces.startsWith("d")).length;
}

function owesOnlyDownCards() {
  const deals = dealsOwed(findDealerTurn());
  return deals.length > 0 && deals.every((choice) => !choice.faces.includes("u"));
}

/**
 * Run `command`, enter the down cards if they are all that is then left to deal, and redraw once.
 * A table with a shoe gets its cards from that.
 */
export async function withAutoDeal(command) {
  table.redrawPaused = true;
  try {
    await command();
    let count = 0;
    while (!config.has_shoe && owesOnlyDownCards()) count += await dealDownCards();
    autoDeals = { version: table.view.version, count };
  } finally {
    table.redrawPaused = false;
    table.redraw();
  }
}

/** Run a tap's command through both `runCommand` and `withAutoDeal`. */
export function runDealerCommand(command) {
  return runCommand(() => withAutoDeal(command));
}

/** Take back the dealer's last tap, with the automatic deals that followed it. */
export function undo() {
  return runCommand(async () => {
    const steps = autoDeals.version === table.view.version ? 1 + autoDeals.count : 1;
    for (let step = 0; step < steps && table.view.can_undo; step += 1) {
      await table.send("undo", { turn: table.view.turns[0].id });
    }
  });
}
