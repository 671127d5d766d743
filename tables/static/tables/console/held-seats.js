// The dialog that brings somebody from another table to the seat that is held for them.

import { showDialog, showForm } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { choiceField, pinField, readerField, textField } from "../shared/forms.js";
import { drawAgreementNotice } from "../shared/notices.js";
import { api, config, table } from "./table-client.js";

/** Ask to move a hold's person here with their chips. A dealer needs a supervisor's badge. */
export function showMoveForm(hold) {
  async function move({ badge, pin, ...presentSeat }) {
    const headers = badge ? { Badge: encodeURIComponent(badge), Pin: pin } : undefined;
    const here = await api.post(`waiting/${hold.wait}/move/`, presentSeat, headers);
    if (here.seats.some(({ seat, must_agree }) => seat === hold.seat && must_agree)) {
      showDialog(`${hold.name} has moved`, drawAgreementNotice(here));
    }
  }
  const fields = [
    hold.sits_at
      ? el("p", {}, `${hold.name} is at ${hold.sits_at}, and moves here with those chips.`)
      : presentSeatFields(),
    table.userIsDealer && [
      readerField("badge", "Supervisor's badge"),
      pinField("pin", "Supervisor's PIN"),
    ],
  ];
  showForm(`Seat ${hold.seat} is held for ${hold.name}`, fields, "Move them here", move);
}

function presentSeatFields() {
  return [
    choiceField("table", "They now sit at", config.others, Number),
    textField("seat", "In seat", { inputmode: "numeric", pattern: "[0-9]{1,2}" }, Number),
  ];
}
