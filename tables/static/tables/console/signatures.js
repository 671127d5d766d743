// Tells of what waits for a supervisor's signature, and leads to the page where it is given.

import { showDialog } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";

/** Draw the link to the page where a supervisor signs a request at this console, by badge. */
export function drawBadgeLink(request) {
  const href = `/admin/to-sign/${request}/badge/?next=${encodeURIComponent(location.pathname)}`;
  return el("a.button.primary", { href }, "A supervisor signs here");
}

/** Open a dialog that says what a command held, if it held anything. */
export function showHeld(held) {
  if (held.length === 0) return;
  const drawOne = ({ request, amount, what }) => [
    el("p.note", {}, el("b", {}, `${formatMoney(amount)} is not in the account yet. `), `${what}.`),
    el("p.menu", {}, drawBadgeLink(request)),
  ];
  const advice = "Keep the chips in the tray. A supervisor can also sign later, under To sign.";
  showDialog("Held for a supervisor", held.map(drawOne), el("p.soft", {}, advice));
}
