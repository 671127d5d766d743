// Builds forms and their fields.
//
// A field is an object: `name` is its key among the form's values, `node` is what the form shows,
// `control` is the input inside that, and `read()` returns its value.

import { formatAmount, parseAmount } from "./amounts.js";
import { checkWholeChips } from "./chips.js";
import { runCommand } from "./commands.js";
import { el } from "./dom.js";
import { focusNextToFill } from "./keys.js";
import { formatMoney, parseMoney } from "./money.js";

let fieldCount = 0;

/**
 * Build a form that calls `onSubmit` with its fields' values by name, and shows any error from it.
 * `contents` are fields, plain elements or lists of them. Falsy ones are skipped.
 */
export function form(contents, submitLabel, onSubmit) {
  const items = contents.flat().filter(Boolean);
  const fields = items.filter((item) => item.read);
  const errorNote = el("p.note.bad", { role: "alert", hidden: true });

  function readValues() {
    return Object.fromEntries(fields.map((field) => [field.name, field.read()]));
  }
  function showFormError(error) {
    errorNote.textContent = error.message;
    errorNote.hidden = false;
  }
  function onsubmit(event) {
    event.preventDefault();
    runCommand(() => onSubmit(readValues()), showFormError);
  }

  const nodes = items.map((item) => item.node ?? item);
  return el("form", { onsubmit }, errorNote, nodes, el("button.primary", {}, submitLabel));
}

function labelledField(name, label, control, read) {
  fieldCount += 1;
  control.id = `field-${fieldCount}`;
  const node = el(".field", {}, el("label", { for: control.id }, label), control);
  return { name, control, read, node };
}

/** Make a field for a line of text. Left empty, it reads as `undefined`, and so is not sent. */
export function textField(name, label, attributes = {}, convert = (text) => text) {
  const input = el("input", { required: true, autocomplete: "off", maxlength: 300, ...attributes });
  return labelledField(name, label, input, () => {
    const text = input.value.trim();
    return text ? convert(text) : undefined;
  });
}

/**
 * Make a field for a badge or a card. A reader fills it wherever in the form the focus is, and its
 * Enter moves on to the PIN and does not send the form.
 */
export function readerField(name, label, attributes = {}) {
  const field = textField(name, label, { "data-reader": true, ...attributes });
  field.control.onkeydown = (event) => {
    if (event.key !== "Enter" || !field.control.value) return;
    event.preventDefault();
    focusNextToFill(field.control);
  };
  return field;
}

/**
 * Make a field for an amount of what the table plays for. It must be a multiple of `chip`, and
 * `signed` allows a negative one.
 */
export function amountField(name, label, options) {
  return numberField(name, label, options, formatAmount, parseAmount);
}

/** Make a field as `amountField` does, but for money even in a tournament. */
export function moneyField(name, label, options) {
  return numberField(name, label, options, formatMoney, parseMoney);
}

function numberField(name, label, options, format, parse) {
  const { value = null, required = true, signed, chip = 1 } = options ?? {};
  const attributes = {
    required,
    inputmode: signed ? "text" : "decimal",
    value: value === null ? null : format(value),
  };
  const field = textField(name, label, attributes, (text) => {
    const amount = parse(text, { signed });
    checkWholeChips(amount, chip);
    return amount;
  });
  field.control.onfocus = () => field.control.select();
  return field;
}

/** Make a field for a PIN, which hides what is typed. */
export function pinField(name, label, { required = true } = {}) {
  return textField(name, label, {
    type: "password",
    autocomplete: "one-time-code",
    required,
    inputmode: "numeric",
    pattern: "[0-9]{4,12}",
    title: "4 to 12 digits",
  });
}

/** Make a drop-down list. `choices` maps each value to its label. */
export function choiceField(name, label, choices, convert = (text) => text) {
  const options = Object.entries(choices).map(([value, text]) => el("option", { value }, text));
  const select = el("select", {}, options);
  return labelledField(name, label, select, () => convert(select.value));
}

/** Make a checkbox, which reads as true or false. */
export function checkboxField(name, label) {
  const control = el("input", { type: "checkbox" });
  return {
    name,
    control,
    read: () => control.checked,
    node: el("label.check", {}, control, label),
  };
}
