// Dialogs: one that shows something, and one that asks for the fields of a command.

import { oneAtATime } from "./connection.js";
import { button, el } from "./dom.js";
import { money, readMoney } from "./money.js";

export function closeDialogs() {
  document.querySelectorAll("dialog").forEach((dialog) => {
    dialog.close();
    dialog.remove();
  });
}

export function show(title, ...content) {
  closeDialogs();
  const close = button("Close", closeDialogs, "quiet");
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, el("header", {}, el("h2", {}, title), close), content);
  document.body.appendChild(dialog).showModal();
  dialog.querySelector("input, select, .primary")?.focus();
  return dialog;
}

/** `run` gets the fields' values by name. If it fails, the dialog stays, and says why. */
export function ask(title, fields, submit, run) {
  const dialog = show(title, form(fields, submit, async (values) => {
    await run(values);
    if (dialog.open) closeDialogs();
  }));
  return dialog;
}

export function form(fields, submit, run) {
  fields = fields.flat().filter(Boolean);
  const problem = el("p.note.bad", { role: "alert", hidden: true });
  const onsubmit = (event) => {
    event.preventDefault();
    const values = () => Object.fromEntries(fields.filter((f) => f.read).map((f) => [f.name, f.read()]));
    oneAtATime(() => run(values()), (error) => Object.assign(problem, { textContent: error.message, hidden: false }));
  };
  return el("form", { onsubmit }, problem, fields.map((field) => field.node ?? field), el("button.primary", {}, submit));
}

let fieldCount = 0;

function field(name, label, control, read) {
  control.id = `field-${++fieldCount}`;
  return { name, control, read, node: el(".field", {}, el("label", { for: control.id }, label), control) };
}

/** An optional field that is left empty reads as `undefined`, and so is not sent. */
export function textField(name, label, attributes = {}, convert = (text) => text) {
  const input = el("input", { required: true, autocomplete: "off", maxlength: 300, ...attributes });
  return field(name, label, input, () => (input.value.trim() ? convert(input.value.trim()) : undefined));
}

export function moneyField(name, label, { value, required = true, signed } = {}) {
  const attributes = { required, inputmode: signed ? "text" : "decimal", value: value == null ? null : money(value) };
  const made = textField(name, label, attributes, (text) => readMoney(text, { signed }));
  made.control.onfocus = () => made.control.select();
  return made;
}

export function pinField(name, label, required = true) {
  const digits = { inputmode: "numeric", pattern: "[0-9]{4,12}", title: "4 to 12 digits" };
  return textField(name, label, { type: "password", autocomplete: "one-time-code", required, ...digits });
}

export function choiceField(name, label, options, convert = (text) => text) {
  const select = el("select", {}, Object.entries(options).map(([value, text]) => el("option", { value }, text)));
  return field(name, label, select, () => convert(select.value));
}

export function checkField(name, label) {
  const box = el("input", { type: "checkbox" });
  return { name, read: () => box.checked, node: el("label.check", {}, box, label) };
}
