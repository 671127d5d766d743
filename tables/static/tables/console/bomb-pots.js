// The dialog in which the dealer deals a bomb pot, and ticks who sits it out.

import { showForm } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { checkboxField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { withAutoDeal } from "./dealer-commands.js";
import { table } from "./table-client.js";

/** Ask who sits out, and deal a bomb pot to the rest. `buttonSeat` puts the button there. */
export function showBombPotForm(buttonSeat) {
  const ante = formatMoney(table.view.bomb_pot.ante);
  const boxes = table.readySeats.map(({ seat }) => checkboxField(seat, `Seat ${seat} sits out`));
  function deal() {
    const sitting_out = boxes.filter((box) => box.read()).map((box) => box.name);
    return withAutoDeal(() => table.send("hands", { bomb: true, sitting_out, button: buttonSeat }));
  }
  const nodes = boxes.map((box) => box.node);
  const contents = [
    el("p", {}, `Collect ${ante} from each who plays. There are no blinds.`),
    el("p.menu", {}, nodes),
  ];
  showForm("Bomb pot", contents, "Deal the bomb pot", deal);
}
