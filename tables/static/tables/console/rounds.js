// Draws the buttons that enter one action for several seats, such as "Check round" or "Fold to 6".

import { button, el } from "../shared/dom.js";
import { humanize } from "../shared/text.js";
import { wordFor } from "../shared/view.js";
import { runDealerCommand } from "./dealer-commands.js";
import { table } from "./table-client.js";

const ALL_THE_WAY = {
  fold: "Fold round",
  check: "Check round",
  call: "Call round",
  stand_pat: "The rest stand pat",
  pass: "All pass their cards",
  set: "All set their cards",
  in: "The rest are in",
  out: "The rest are out",
};
// What seats most often do on the way to one that does something else, the likeliest first.
const UP_TO_A_SEAT = { check: "Check to", fold: "Fold to", call: "Call to" };

function findOffer(action) {
  return table.view.shortcuts?.rounds.find((offer) => offer.action === action);
}

/** Put a label in the game's own words: in Three Card Poker, "Call round" is "Play round". */
function inGamesWords(label) {
  return label.replace(/^Call/, humanize(wordFor(table.view.hand, "call")));
}

function enterRound(turn, action, until) {
  return runDealerCommand(() => table.send("round", { turn: turn.id, action, until }));
}

/** Draw a button for each action that the rest of the seats can all take. */
export function drawRoundButtons(turn) {
  return Object.entries(ALL_THE_WAY)
    .filter(([action]) => findOffer(action)?.seats.length > 1)
    .map(([action, label]) => button(inGamesWords(label), () => enterRound(turn, action)));
}

/** Draw a row with a button for each seat that the action can pass to. */
export function drawSkipRow(turn) {
  const offer = Object.keys(UP_TO_A_SEAT).map(findOffer).find(Boolean);
  if (!offer?.stops.length) return null;
  const words = inGamesWords(UP_TO_A_SEAT[offer.action]);
  const buttons = offer.stops.map((seat) =>
    button(String(seat), () => enterRound(turn, offer.action, seat), "", {
      "aria-label": `${words} seat ${seat}`,
    }),
  );
  return el(".row", {}, el("b", {}, `${words} seat`), buttons);
}
