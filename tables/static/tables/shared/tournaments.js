// Words a tournament's places and stakes, and draws the time that is left of its level.

import { formatChips } from "./amounts.js";
import { serverNow } from "./clock.js";
import { el } from "./dom.js";

const TICK_MS = 250;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** Write a place, such as "3rd". */
export function formatPlace(place) {
  return `${place}${SUFFIXES[ORDINALS.select(place)]}`;
}

/** Say what a table's level is, with any ante that its headline of stakes leaves out. */
export function describeLevel({ steering, stakes, house }) {
  const ante = house.big_blind_ante ? "big-blind ante" : "ante";
  return [
    steering.hold === "break" ? `Level ${steering.level} is next` : `Level ${steering.level}`,
    stakes.ante && `${ante} ${formatChips(stakes.ante)}`,
    stakes.bring_in && `bring-in ${formatChips(stakes.bring_in)}`,
    `smallest chip ${formatChips(house.chip)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Draw the time until `ends` as it runs down or, with no such time, some `secondsLeft`. */
export function drawLevelClock(ends, secondsLeft) {
  const clock = el("span.level-clock", {
    role: "timer",
    "data-ends": ends,
    "data-left": secondsLeft,
  });
  updateLevelClock(clock);
  return clock;
}

function updateLevelClock(clock) {
  const { ends, left } = clock.dataset;
  const seconds = ends ? Math.max(0, Math.ceil((Date.parse(ends) - serverNow()) / 1000)) : left;
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
}

/** Bring every level clock on the page up to date. It is also done by itself, as time passes. */
export function updateLevelClocks() {
  document.querySelectorAll(".level-clock").forEach(updateLevelClock);
}

setInterval(updateLevelClocks, TICK_MS);
