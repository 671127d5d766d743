// Opens and closes modal dialogs. Only one is open at a time.

import { runCommand } from "./commands.js";
import { button, el } from "./dom.js";
import { form } from "./forms.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/** Open a dialog in place of any other, and return it. */
export function showDialog(title, ...content) {
  closeDialogs();
  const header = el("header", {}, el("h2", {}, title), button("Close", closeDialogs, "quiet"));
  const dialog = el("dialog", { "aria-label": title }, header, content);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, select, .primary")?.focus();
  return dialog;
}

/** Open a dialog with a `form`. It closes when `onSubmit` succeeds, and otherwise says why not. */
export function showForm(title, fields, submitLabel, onSubmit) {
  async function submitAndClose(values) {
    await onSubmit(values);
    if (dialog.open) closeDialogs();
  }
  const dialog = showDialog(title, form(fields, submitLabel, submitAndClose));
  return dialog;
}

/** Make a button for a menu in a dialog. It closes the dialog, and then runs `command`. */
export function menuButton(label, command) {
  return button(label, () => {
    closeDialogs();
    runCommand(command);
  });
}
