// The buttons for a seat's turn, made from the actions that the service lists for it.

import { complain } from "./connection.js";
import { button, el } from "./dom.js";
import { money, readMoney, within } from "./money.js";
import { words } from "./words.js";

const KEYS = { fold: "f", surrender: "f", drop: "f", out: "f", check: "c", call: "c", in: "c", match: "c" };
const GIVING_UP = ["fold", "surrender", "drop", "out", "dead"];
const LABELS = { in: "I'm in", out: "I'm out", skip: "Skip this round", make_jack: "Make it a jack", dead: "Dead hand" };

const isSized = (choice) => choice.least !== null && (choice.least !== choice.most || choice.action === "ante");
const labelOf = ({ action }) => (action === "raise" ? "Raise to" : (LABELS[action] ?? words(action)));

/** The actions that take one tap. */
export function plainMoves(turn, act, games) {
  return turn.actions
    .filter((choice) => !choice.cards && !isSized(choice))
    .map((choice) => {
      const { action, least, game } = choice;
      const label = game ? games[game].name : [labelOf(choice), least && money(least)].filter(Boolean).join(" ");
      const look = GIVING_UP.includes(action) ? "danger" : KEYS[action] ? "primary" : "";
      const send = () => act({ action, amount: least ?? undefined, game: game ?? undefined });
      return button(label, send, look, { "aria-keyshortcuts": KEYS[action] });
    });
}

/** The actions that take an amount. With `atOnce`, a tap on a usual size sends it. */
export function sizedMoves(view, turn, act, { atOnce = false, usual } = {}) {
  return turn.actions.filter(isSized).map((choice) => {
    const { action, least, most } = choice;
    const first = Math.min(most, Math.max(least, usual ?? 0));
    const input = el("input", { value: money(first), inputmode: "decimal", "aria-label": `Amount to ${action}` });
    input.onfocus = () => input.select();
    const onsubmit = (event) => {
      event.preventDefault();
      try {
        act({ action, amount: within(readMoney(input.value), least, most) });
      } catch (error) {
        complain(error);
      }
    };
    const sizes = usualSizes(view, turn, choice).map(([name, amount]) =>
      button([el("small", {}, name), money(amount)], () => (atOnce ? act({ action, amount }) : (input.value = money(amount)))),
    );
    return el("form.row.sizes", { onsubmit }, sizes, input, el(action === "ante" ? "button.primary" : "button", {}, labelOf(choice)));
  });
}

function usualSizes(view, turn, { action, least, most }) {
  let between = [["Twice", 2 * least], ["Five times", 5 * least]];
  let top = "Most";
  if (action === "bet" || action === "raise") {
    const player = view.hand.players.find((each) => each.seat === turn.seat);
    const call = turn.actions.find((each) => each.action === "call")?.least ?? 0;
    const part = (share) => player.bet + call + Math.round(share * (view.hand.pot + call));
    between = [["Half pot", part(0.5)], ["Pot", part(1)]];
    if (most === player.stack + player.bet) top = "All in";
  }
  return [["Least", least], ...between.filter(([, amount]) => least < amount && amount < most), [top, most]];
}

document.addEventListener("keydown", (event) => {
  const typing = document.querySelector("dialog[open]") || event.target.closest("input, select, textarea");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/.test(event.key)) return;
  const [only, ...others] = document.querySelectorAll(`[aria-keyshortcuts="${event.key}"]`);
  if (!others.length) only?.click();
});
