// The screens before play: enrolling the kiosk, and signing a player in.

import { el } from "../shared/dom.js";
import { form, pinField, readerField, textField } from "../shared/forms.js";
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

/** Draw what stands in for the sign-in form until the service has heard of a sign-out. */
export function drawSignedOut() {
  return drawPanel(
    el("h2.signed-out", {}, "You are signed out"),
    el("p", {}, "The next player can sign in as soon as this kiosk reaches the casino's service."),
  );
}

/** Draw the form that signs a player in by card number and PIN. */
export function drawSignIn() {
  const card = readerField("card", "Card number");
  const pin = pinField("pin", "PIN");
  async function signIn(values) {
    pin.control.value = "";
    kiosk.isSigningIn = true;
    try {
      await api.post("kiosk/sign-in/", values);
    } catch (error) {
      kiosk.isSigningIn = false;
      throw error;
    }
    kiosk.restart();
  }
  return drawPanel(form([card, pin], "Sign in", signIn), drawVisitorButton(signIn));
}
