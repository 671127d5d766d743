// On-screen keys for every field of the kiosk. Importing it is enough: they follow the focus.
//
// The keys never take the focus, so a hardware keyboard or a card reader works beside them.

import { button, el, setChildren } from "../shared/dom.js";
import { kiosk } from "./session.js";

const TYPED_FIELDS = "form input:not([type=checkbox], [type=radio])";
const LETTER_ROWS = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"];

// Keeping a press from moving the focus leaves the caret where it is.
const keys = el(".keys", {
  role: "group",
  "aria-label": "On-screen keys",
  onmousedown: (event) => event.preventDefault(),
});

let field = null;
let showsLetters = false;
let inCapitals = false;
/** Whether the next key replaces the field's amount, as the first one after a tap on it does. */
let replacesAmount = false;

const isAmount = () => field.inputMode === "decimal";
const isCardNumber = () => "reader" in field.dataset;

function drawKey(label, press, classes = "") {
  return button(label, press, classes, { tabindex: -1 });
}

const drawCharacter = (character) => drawKey(character, () => type(character));

/** Put `text` in place of the field's selection. `widen(start)` may move where that starts. */
function replaceSelection(text, widen = (start) => start) {
  field.focus({ preventScroll: true });
  const start = widen(field.selectionStart);
  const end = field.selectionEnd;
  const length = field.value.length - (end - start) + text.length;
  if (text && field.maxLength >= 0 && length > field.maxLength) return;
  field.setRangeText(text, start, end, "end");
  replacesAmount = false;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function type(character) {
  if (replacesAmount) field.select();
  replaceSelection(character);
}

function deleteOne() {
  replaceSelection("", (start) => (start === field.selectionEnd ? Math.max(0, start - 1) : start));
}

function clear() {
  field.select();
  replaceSelection("");
}

function switchLayout() {
  showsLetters = !showsLetters;
  redraw();
}

function switchCase() {
  inCapitals = !inCapitals;
  redraw();
}

/** Return the room's decimal separator, or nothing if its currency has no minor unit. */
function decimalSeparator() {
  const { locale, decimals } = kiosk.room;
  const parts = new Intl.NumberFormat(locale).formatToParts(0.5);
  return decimals > 0 && parts.find((part) => part.type === "decimal").value;
}

function drawDigits() {
  const separator = isAmount() && decimalSeparator();
  return [
    [..."1234567890"].map(drawCharacter),
    separator && drawCharacter(separator),
    isCardNumber() && drawKey("ABC", switchLayout),
    drawKey("Delete", deleteOne, "delete"),
    drawKey("Clear", clear, "clear"),
  ];
}

function drawLetters() {
  const characters = LETTER_ROWS.join("");
  const capitals = drawKey("Capitals", switchCase, "wide");
  capitals.setAttribute("aria-pressed", String(inCapitals));
  return [
    [...(inCapitals ? characters.toUpperCase() : characters)].map(drawCharacter),
    capitals,
    drawCharacter("-"),
    drawKey("Space", () => type(" "), "widest"),
    drawKey("Delete", deleteOne, "wide"),
    isCardNumber() ? drawKey("123", switchLayout, "wide") : drawKey("Clear", clear, "wide"),
  ];
}

function redraw() {
  keys.className = showsLetters ? "keys letters" : "keys digits";
  setChildren(keys, showsLetters ? drawLetters() : drawDigits());
}

/** Bring the keys to a field's form, with the layout that suits the field. */
function follow({ target }) {
  if (!target.matches?.(TYPED_FIELDS)) return;
  if (target !== field || !keys.isConnected) {
    field = target;
    showsLetters = !(isAmount() || isCardNumber() || field.inputMode === "numeric");
    inCapitals = isCardNumber();
    redraw();
    const submit = field.form.querySelector("button:not([type=button])");
    // A bet's form is one line, so its keys go under that. Elsewhere they come before the button.
    if (field.closest(".dock")) submit.after(keys);
    else submit.before(keys);
  }
  replacesAmount = isAmount();
}

document.addEventListener("focusin", follow);
document.addEventListener("click", follow);
