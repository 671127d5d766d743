// Tells the dealer what became of a seat whose called clock ran out.

import { el } from "../shared/dom.js";

const OUTCOMES = {
  fold: "The hand is folded: muck it.",
  drop: "The hand is dropped: muck it.",
  surrender: "The hand is surrendered: take the ante, and muck it.",
  check: "That is a check.",
  stand_pat: "The hand stands pat.",
};
// What the rules do by themselves as a hand ends.
const AFTERMATH = ["returned", "win", "rake", "promotional_drop", "carry"];

/** Draw a note if the last thing that happened in a hand was that a clock ran out. */
export function drawTimeoutNote(hand) {
  const events = hand?.events.filter(({ kind }) => !AFTERMATH.includes(kind)) ?? [];
  const place = events.findLastIndex(({ kind }) => kind === "timeout");
  if (place < 0) return null;
  const [{ seat }, outcome, ...later] = events.slice(place);
  if (later.length > 0 || (outcome && outcome.seat !== seat)) return null;
  const advice = OUTCOMES[outcome?.kind] ?? "";
  return el("p.note.bad.brief", { role: "alert" }, `Seat ${seat} is out of time. ${advice}`);
}
