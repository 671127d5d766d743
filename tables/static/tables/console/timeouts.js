// Tells the dealer what became of a seat whose called clock ran out.

import { el } from "../shared/dom.js";
import { findBySeat, wordFor } from "../shared/view.js";

const OUTCOMES = {
  fold: "The hand is folded: muck it.",
  drop: "The hand is dropped: muck it.",
  check: "That is a check.",
  stand_pat: "The hand stands pat.",
};
// What the rules do by themselves as a hand ends.
const AFTERMATH = ["returned", "win", "rake", "promotional_drop", "carry"];

function describeSurrender(hand, seat) {
  const sideBets = Object.keys(findBySeat(hand.players, seat).side_stakes);
  const wagers = ["the ante", ...sideBets.map((name) => wordFor(hand, name))].join(" and ");
  return `The hand is ${wordFor(hand, "surrender")}ed: take ${wagers}, and muck it.`;
}

/** Draw a note if the last thing that happened in a hand was that a clock ran out. */
export function drawTimeoutNote(hand) {
  const events = hand?.events.filter(({ kind }) => !AFTERMATH.includes(kind)) ?? [];
  const place = events.findLastIndex(({ kind }) => kind === "timeout");
  if (place < 0) return null;
  const [{ seat }, outcome, ...later] = events.slice(place);
  if (later.length > 0 || (outcome && outcome.seat !== seat)) return null;
  const advice =
    outcome?.kind === "surrender" ? describeSurrender(hand, seat) : (OUTCOMES[outcome?.kind] ?? "");
  return el("p.note.bad.brief", { role: "alert" }, `Seat ${seat} is out of time. ${advice}`);
}
