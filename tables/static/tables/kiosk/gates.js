// The screens before play: enrolling the kiosk, and signing a player in.

import { form, pinField, textField } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { api, kiosk } from "./session.js";

const gate = (...content) => el("section.gate.panel", {}, el("h1.brand", {}, kiosk.room.name), content);

export function drawEnrolment() {
  const enrol = async (body) => {
    kiosk.keepToken((await api.post("devices/enrol/", body)).token);
    kiosk.restart();
  };
  return gate(el("p.soft", {}, "A supervisor adds this kiosk in the console, and is given its code."), form([textField("code", "Enrolment code")], "Enrol this kiosk", enrol));
}

export function drawSignIn() {
  const fields = [textField("card", "Card number"), pinField("pin", "PIN")];
  let typing = fields[0].control;
  fields.forEach(({ control }) => control.addEventListener("focus", () => (typing = control)));
  const key = (label, edit) => button(label, () => (typing.value = edit(typing.value)), "", { tabindex: -1, onpointerdown: (e) => e.preventDefault() });
  const digit = (number) => key(number, (text) => text + number);
  const keypad = el(".keypad", {}, [..."123456789"].map(digit), key("Clear", () => ""), digit("0"), key("⌫", (text) => text.slice(0, -1)));
  const signIn = async (body) => {
    fields[1].control.value = "";
    await api.post("kiosk/sign-in/", body);
    kiosk.restart();
  };
  return gate(form([...fields, keypad], "Sign in", signIn));
}
