// Draws the three rows of a hand of Chinese Poker, and warns of one that is foul.

import { formatAmount } from "../shared/amounts.js";
import { drawCards } from "../shared/cards.js";
import { el, range } from "../shared/dom.js";
import { capitalize } from "../shared/text.js";

// Thirteen cards are chosen from the back row forward, as people set them, and sent front first.
const ROWS = [
  { name: "back", start: 0, end: 5 },
  { name: "middle", start: 5, end: 10 },
  { name: "front", start: 10, end: 13 },
];
const ROW_BEHIND = { front: "middle", middle: "back" };

/** Put thirteen cards, in the order of choosing, into the order that the API takes. */
export function frontFirst(chosen) {
  return ROWS.toReversed().flatMap(({ start, end }) => chosen.slice(start, end));
}

/** Put thirteen cards, in the API's order, into the order of choosing. */
export function backFirst(cards) {
  return ROWS.flatMap(({ start, end }) => cards.slice(cards.length - end, cards.length - start));
}

/** Draw the API's `rows`, each with the hand that it makes. */
export function drawRows(rows) {
  const drawn = ROWS.map(({ name }) => drawRow(name, rows[name].cards, rows[name].hand));
  return el(".set-rows", {}, drawn);
}

/** Draw the cards that have been chosen so far, with an empty slot for each to come. */
export function drawUnfinishedRows(chosen) {
  const slots = ({ start, end }) => range(start, end - 1).map((index) => chosen[index]);
  return el(
    ".set-rows",
    {},
    ROWS.map((row) => drawRow(row.name, slots(row))),
  );
}

function drawRow(name, cards, hand) {
  const label = hand ? `${capitalize(name)}: ${hand}` : capitalize(name);
  return el("div", {}, drawCards(cards), el("span", {}, label));
}

/** Draw why `rows` are foul, and what setting them would cost. */
export function drawFoulWarning(rows, { at_risk }) {
  const faults = rows.too_strong.map((name) => `your ${name} beats your ${ROW_BEHIND[name]}`);
  const cost = `You would lose every row, and pay about ${formatAmount(at_risk)}.`;
  return el("p.note.bad.brief", { role: "alert" }, `Foul: ${faults.join(", and ")}. ${cost}`);
}
