// Takes back the dealer's last tap, the deal of a banked round, or a tip.

import { runCommand } from "../shared/commands.js";
import { button } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { table } from "./table-client.js";

/** Take back the dealer's last tap, with the automatic deals that followed it. */
export function undo() {
  return runCommand(() => table.send("undo", { turn: table.view.turns[0].id, whole: true }));
}

/** Draw the Undo button. Taking back a deal voids it, so that has its own label and no key. */
export function drawUndoButton(view) {
  if (view.shortcuts?.can_undo_deal) return button("Undo the deal", undo);
  return button("Undo", undo, "", { disabled: !view.can_undo, "aria-keyshortcuts": "u" });
}

/** Between hands, draw the button that takes back the last tip, if there is one to take back. */
export function drawUndoTipButton(view) {
  const tip = view.shortcuts?.last_tip;
  if (!tip) return null;
  const from = tip.seat ? ` from seat ${tip.seat}` : "";
  const undoTip = () => runCommand(() => table.send("undo/tip", { posting: tip.posting }));
  return button(`Undo the ${formatMoney(tip.amount)} tip${from}`, undoTip, "quiet");
}
