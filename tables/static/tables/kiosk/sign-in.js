// The screens before play: enrolling the kiosk, and signing a player in.

import { button, el } from "../shared/dom.js";
import { form, pinField, textField } from "../shared/forms.js";
import { drawVisitorButton } from "./demo-visitor.js";
import { api, kiosk } from "./session.js";

function drawPanel(...content) {
  return el("section.gate.panel", {}, el("h1.brand", {}, kiosk.room.name), content);
}

/** Draw the form that trades a one-time enrolment code for this kiosk's token. */
export function drawEnrolment() {
  async function enrol(values) {
    const device = await api.post("devices/enrol/", values);
    kiosk.saveToken(device.token);
    kiosk.restart();
  }
  return drawPanel(
    el("p.soft", {}, "A supervisor adds this kiosk in the console, and is given its code."),
    form([textField("code", "Enrolment code")], "Enrol this kiosk", enrol),
  );
}

/** Draw the form that signs a player in by card number and PIN. */
export function drawSignIn() {
  const card = textField("card", "Card number");
  const pin = pinField("pin", "PIN");
  async function signIn(values) {
    pin.control.value = "";
    await api.post("kiosk/sign-in/", values);
    kiosk.restart();
  }
  const keypad = drawKeypad([card.control, pin.control]);
  return drawPanel(form([card, pin, keypad], "Sign in", signIn), drawVisitorButton(signIn));
}

/** Draw a keypad that types into whichever of `inputs` last had the focus. */
function drawKeypad(inputs) {
  let target = inputs[0];
  for (const input of inputs) {
    input.addEventListener("focus", () => {
      target = input;
    });
  }

  function drawKey(label, edit) {
    const press = () => {
      target.value = edit(target.value);
    };
    const keepFocus = (event) => event.preventDefault();
    return button(label, press, "", { tabindex: -1, onpointerdown: keepFocus });
  }
  const drawDigit = (digit) => drawKey(digit, (text) => text + digit);

  return el(
    ".keypad",
    {},
    [..."123456789"].map(drawDigit),
    drawKey("Clear", () => ""),
    drawDigit("0"),
    drawKey("⌫", (text) => text.slice(0, -1)),
  );
}
