// Draws the controls for a seat's turn, and handles the page's one-letter keyboard shortcuts.
//
// Each of a turn's `actions` is a choice: the `action`'s name, the `least` and `most` that it may
// cost, and how many `cards` it needs. A control calls `act(body)` to take its action.

import { checkAmount, formatAmount, parseAmount } from "./amounts.js";
import { checkWholeChips, roundDownToChip } from "./chips.js";
import { button, el } from "./dom.js";
import { onKeys } from "./keys.js";
import { humanize } from "./text.js";
import { showError } from "./toast.js";
import { findBySeat, wordFor } from "./view.js";

const SHORTCUTS = {
  fold: "f",
  surrender: "f",
  drop: "f",
  out: "f",
  check: "c",
  call: "c",
  in: "c",
  match: "c",
};
const GIVING_UP = ["fold", "surrender", "drop", "out", "dead"];
const LABELS = {
  in: "I'm in",
  out: "I'm out",
  skip: "Skip this round",
  make_jack: "Make it a jack",
  dead: "Dead hand",
  raise: "Raise to",
  chop: "Chop the blinds",
};

const actionLabel = (action) => LABELS[action] ?? humanize(action);

function needsAmount({ action, least, most }) {
  return least !== null && (least !== most || action === "ante");
}

/**
 * Draw a button for each action that needs neither cards nor a chosen amount. `games` are the
 * room's, by code. `labels` replace the usual words for some actions.
 */
export function drawActionButtons(view, turn, act, { games, labels = {} }) {
  const choices = turn.actions.filter((choice) => !choice.cards && !needsAmount(choice));
  return choices.map((choice) => {
    const { action, least, game } = choice;
    const body = { action, amount: least ?? undefined, game: game ?? undefined };
    const attributes = { "aria-keyshortcuts": SHORTCUTS[action] };
    const label = labels[action] ?? buttonLabel(view.hand, choice, games);
    const suffix = takesEveryChip(view, turn, choice) ? ", all in" : "";
    return button(label + suffix, () => act(body), buttonClass(action), attributes);
  });
}

function buttonLabel(hand, { action, least, game }, games) {
  if (game) return games[game].name;
  const label = actionLabel(wordFor(hand, action));
  return least ? `${label} ${formatAmount(least)}` : label;
}

/** Whether the most that a call, a bet or a raise allows is all of the player's chips. */
function takesEveryChip({ hand }, turn, { action, most }) {
  if (!["call", "bet", "raise"].includes(action) || hand.bank) return false;
  const { stack, bet } = findBySeat(hand.players, turn.seat);
  return most === (action === "call" ? stack : stack + bet);
}

function buttonClass(action) {
  if (GIVING_UP.includes(action)) return "danger";
  return SHORTCUTS[action] ? "primary" : "";
}

/**
 * Draw a form for each action that needs an amount, with buttons for preset amounts. A preset fills
 * in the form, or with `sendPresets` is sent at once. `initial` is the amount to start from.
 */
export function drawAmountForms(view, turn, act, options = {}) {
  return turn.actions
    .filter(needsAmount)
    .map((choice) => drawAmountForm(view, turn, choice, act, options));
}

function drawAmountForm(view, turn, choice, act, { sendPresets = false, initial }) {
  const { action, least, most } = choice;
  const value = formatAmount(Math.min(most, Math.max(least, initial ?? 0)));
  const input = el("input", { value, inputmode: "decimal", "aria-label": `Amount to ${action}` });
  input.onfocus = () => input.select();

  function onsubmit(event) {
    event.preventDefault();
    try {
      const amount = parseAmount(input.value);
      checkAmount(amount, least, most);
      // Either end of the range may be an all-in, which need not be whole chips.
      if (amount !== least && amount !== most) checkWholeChips(amount, view.chip);
      act({ action, amount });
    } catch (error) {
      showError(error);
    }
  }
  function choosePreset(amount) {
    if (sendPresets) act({ action, amount });
    else input.value = formatAmount(amount);
  }

  const presetButtons = presetAmounts(view, turn, choice).map(({ label, amount }) =>
    button([el("small", {}, label), formatAmount(amount)], () => choosePreset(amount)),
  );
  const submit = el(action === "ante" ? "button.primary" : "button", {}, actionLabel(action));
  return el("form.row.sizes", { onsubmit }, presetButtons, input, submit);
}

/** List the least and the most that a choice allows, and the usual amounts between them. */
function presetAmounts(view, turn, choice) {
  const { action, least, most } = choice;
  let usual = [
    { label: "Twice", amount: 2 * least },
    { label: "Five times", amount: 5 * least },
  ];
  if (action === "bet" || action === "raise") {
    const player = findBySeat(view.hand.players, turn.seat);
    const toCall = turn.actions.find((other) => other.action === "call")?.least ?? 0;
    const potAfterCall = view.hand.pot + toCall;
    usual = [
      { label: "Half pot", amount: player.bet + toCall + Math.round(potAfterCall / 2) },
      { label: "Pot", amount: player.bet + toCall + potAfterCall },
    ];
  }
  usual = usual.map(({ label, amount }) => ({ label, amount: roundDownToChip(amount, view.chip) }));
  return [
    { label: "Least", amount: least },
    ...usual.filter(({ amount }) => least < amount && amount < most),
    { label: takesEveryChip(view, turn, choice) ? "All in" : "Most", amount: most },
  ];
}

/** Click the button that a lone letter is the shortcut of, if there is exactly one. */
function clickShortcut(keys) {
  if (document.querySelector("dialog[open]") || !/^[a-z]$/.test(keys.join(""))) return;
  const buttons = document.querySelectorAll(`[aria-keyshortcuts="${keys[0]}"]`);
  if (buttons.length === 1) buttons[0].click();
}

onKeys(clickShortcut);
