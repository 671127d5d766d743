// Tells a person's typing from that of a badge or card reader, which types fast and presses Enter.
//
// Left alone, a reader would fire one-letter shortcuts, press whichever button has the focus, or
// send a card's number as an amount of money.

import { showError } from "./toast.js";

const BURST_GAP_MS = 40;
const SHORTEST_ON_THE_PAGE = 3;
const SHORTEST_IN_A_FIELD = 6;
const CARDS_ONLY = /^(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠][ ,]*)+$/i;

const listeners = [];
// The keys that have come with no pause, the `field` that they went to, and its `value` before.
let burst = null;
let burstTimer;

/** Call `listener(keys)` with each burst of keys that is typed outside a field, once it ends. */
export function onKeys(listener) {
  listeners.push(listener);
}

function endBurst() {
  clearTimeout(burstTimer);
  const ended = burst;
  burst = null;
  if (!ended || ended.field) return;
  for (const listener of listeners) listener(ended.keys);
}

function noteKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  // An Enter that is held down would go on to press the next panel's button.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat && event.key !== "Backspace") return;
  const field = event.target.closest("input:not([type=checkbox]), select, textarea");
  if (burst && burst.field !== field) endBurst();
  if (event.key === "Enter") {
    if (burst) takeReading(event);
    endBurst();
    return;
  }
  if (burst && !field && event.key === " ") event.preventDefault(); // It would press a button.
  burst ??= { keys: [], field, value: field?.value };
  burst.keys.push(event.key);
  clearTimeout(burstTimer);
  burstTimer = setTimeout(endBurst, BURST_GAP_MS);
}

/** If a reader typed the burst where its reading does not belong, move it or drop it. */
function takeReading(enter) {
  const { keys, field, value } = burst;
  const text = keys.filter((key) => key.length === 1).join("");
  if (text.length < (field ? SHORTEST_IN_A_FIELD : SHORTEST_ON_THE_PAGE)) return;
  const scope = field?.form ?? document.querySelector("dialog[open]");
  const readerField = scope?.querySelector("[data-reader]");
  if (field && !isWrongField(field, readerField)) return;
  enter.preventDefault();
  enter.stopPropagation();
  if (!field && CARDS_ONLY.test(text)) return;
  burst = null;
  if (field) field.value = value;
  if (readerField) {
    readerField.value = text;
    focusNextToFill(readerField);
  } else {
    showError(new Error("A badge or a card was read, but nothing here asks for one."));
  }
}

function isWrongField(field, readerField) {
  if (field === readerField || field.type === "password") return false;
  return Boolean(readerField) || field.inputMode === "decimal";
}

/** Move the focus to the empty field that follows a reader's, which is its PIN. */
export function focusNextToFill(readerField) {
  const controls = [...readerField.form.elements];
  const later = controls.slice(controls.indexOf(readerField) + 1);
  later.find((control) => !control.value && control.checkVisibility())?.focus();
}

document.addEventListener("keydown", noteKey, { capture: true });
