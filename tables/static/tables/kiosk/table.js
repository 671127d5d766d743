// The kiosk's table screen: the table, the action panel under it, and the sidebar.

import { runCommand } from "../shared/commands.js";
import { el, redrawOnChange, setChildren } from "../shared/dom.js";
import { drawTableLayout } from "../shared/table-layout.js";
import { findBySeat } from "../shared/view.js";
import { showBuyInForm } from "./buy-in.js";
import { kiosk } from "./session.js";
import { drawSidebar } from "./sidebar.js";
import { TableClient } from "./table-client.js";
import { drawTurn } from "./turn.js";
import { drawWaiting } from "./waiting.js";

/**
 * Draw a table's screen, and keep it up to date until `signal` aborts. `onBalanceChange()` is
 * called whenever the balance of the player's account may have changed.
 */
export function drawTableScreen(id, signal, onBalanceChange) {
  const tableArea = el(".stage");
  const actionPanel = el("section.dock", {
    "aria-label": "Your move",
    "aria-live": "polite",
    tabindex: 0,
  });
  const sidebar = el("aside.side");
  const redrawActionPanel = redrawOnChange(actionPanel);
  const table = new TableClient(id, { signal, onView: redraw, onBalanceChange });

  function redraw() {
    const { view } = table;
    const layout = drawTableLayout(view, {
      legend: kiosk.gameOf(view.hand?.game ?? view.game).name,
      onSeat: (number) => showBuyInForm(table, number),
      mayTap: (number) => table.maySit && !findBySeat(view.seats, number),
    });
    setChildren(tableArea, layout);
    setChildren(sidebar, drawSidebar(table));

    const ownTurn = view.turns.find((turn) => turn.actions.length > 0);
    actionPanel.dataset.turn = ownTurn?.id ?? "";
    if (ownTurn) {
      const act = (body) => runCommand(() => table.send("actions", { turn: ownTurn.id, ...body }));
      redrawActionPanel(ownTurn, () => drawTurn(view, ownTurn, act));
    } else {
      redrawActionPanel([view.version, table.tournamentSeat.tournament], () => drawWaiting(table));
    }
  }

  table.follow();
  return el(".table.playing", {}, tableArea, actionPanel, sidebar);
}
