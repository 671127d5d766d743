// Lets a player change their own PIN.

import { showDialog, showForm } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { pinField } from "../shared/forms.js";
import { api } from "./session.js";

/** Open the form that replaces the player's PIN. */
export function showPinForm() {
  const fields = [
    pinField("pin", "Present PIN"),
    pinField("new_pin", "New PIN"),
    pinField("again", "New PIN again"),
  ];
  showForm("Change your PIN", fields, "Change it", async ({ again, ...body }) => {
    if (again !== body.new_pin) throw new Error("The two new PINs differ.");
    await api.post("kiosk/pin/", body);
    showDialog("Change your PIN", el("p.note.good", {}, "Your PIN is changed."));
  });
}
