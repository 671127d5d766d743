// Adds this kiosk's randomness to each shuffle, and remembers it for the player who is signed in.

import { findBySeat } from "../shared/view.js";
import { api, kiosk } from "./session.js";

const STORAGE_KEY = "kiosk randomness";
const RANDOM_BYTES = 32;
const MOST_REMEMBERED = 500;

/** Add randomness to a table's next shuffle, if the player is seated there and has not yet. */
export async function addRandomness(view) {
  const { next_shuffle: shuffle, your_seat: seat } = view;
  if (!shuffle || !seat || !kiosk.player || shuffle.seats.includes(seat)) return;
  const { commitment } = shuffle;
  if (findBySeat(view.seats, seat).sitting_out || sentFor(commitment)) return;

  const player = kiosk.player.id;
  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_BYTES));
  const randomness = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember({ commitment, randomness, accepted: false });
  try {
    await api.post(`tables/${view.id}/seats/${seat}/randomness/`, { commitment, randomness });
  } catch {
    return; // The hand was dealt first, or the player has left. A check of that hand will say so.
  }
  if (kiosk.player?.id === player) remember({ commitment, randomness, accepted: true });
}

/** Return the `randomness` that was sent for a commitment, and whether it was `accepted`. */
export function sentFor(commitment) {
  return remembered().find((sent) => sent.commitment === commitment);
}

/** Forget all that was sent. Call it when the player signs out. */
export function forgetRandomness() {
  sessionStorage.removeItem(STORAGE_KEY);
}

/** List what was sent for the player who is signed in. It outlasts a reload of the page. */
function remembered() {
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  return stored && stored.player === kiosk.player?.id ? stored.sent : [];
}

function remember(latest) {
  const others = remembered().filter(({ commitment }) => commitment !== latest.commitment);
  const sent = [...others, latest].slice(-MOST_REMEMBERED);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ player: kiosk.player.id, sent }));
}
