// Draws the field in which the dealer types, or pastes, many cards in one go.

import { el } from "../shared/dom.js";
import { findDealerTurn, runDealerCommand } from "./dealer-commands.js";
import { table } from "./table-client.js";

/**
 * Draw the field. Its cards go to `choice` and then to the rest of the `choices`, in order. A line
 * that is refused stays in the field, to be put right.
 */
export function drawCardLine(choice, choices) {
  const others = choices.filter((other) => other !== choice && other.action === choice.action);
  const seats = [choice, ...others].map(({ seat }) => seat).filter(Boolean);
  const input = el("input", {
    "aria-label": "Type the cards",
    placeholder: seats.length > 1 ? `Type seats ${seats.join(", ")}` : "Type: As Kd 10h",
    required: true,
    maxlength: 1000,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  function onsubmit(event) {
    event.preventDefault();
    const body = { turn: findDealerTurn().id, cards: input.value, seat: choice.seat ?? undefined };
    runDealerCommand(() => table.send("cards", body));
  }
  return el("form.card-line", { onsubmit }, input);
}
