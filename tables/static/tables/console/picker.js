// Entering cards, by tapping them or by typing a rank and then a suit.

import { drawCard, drawCards, RANKS, SUITS } from "../shared/cards.js";
import { afterCommand } from "../shared/connection.js";
import { button, el, fill } from "../shared/dom.js";

/** The cards that everybody has seen. An exposed card may still be shown by whoever keeps it, or is passed it. */
export function publicCards(hand, shownBy) {
  const sincePassing = hand.events.slice(hand.events.findLastIndex((e) => e.kind === "passed") + 1);
  const kept = sincePassing.filter((e) => e.kind === "exposed" && e.seat !== shownBy).flatMap((e) => e.cards);
  return [hand.board, hand.set_aside, hand.bank?.up ?? [], ...hand.players.map((player) => player.up), kept].flat();
}

/** Calls `onDone` once `wanted` cards are picked. Gives the cards picked so far, and the grid. */
export function picker({ wanted, barred, pack, onDone }) {
  const picked = [];
  const shown = el("span.row.picked");
  const grid = el(".picker", { role: "group", "aria-label": "Cards. Type a rank and then a suit, such as A and S." });
  const isFree = (card) => pack.includes(card) && !barred.includes(card) && !picked.includes(card);

  function draw() {
    const keys = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)).map((card) =>
      drawCard(card, "button", { type: "button", tabindex: -1, disabled: !isFree(card), onclick: () => pick(card) }),
    );
    fill(grid, keys);
    const slots = Array.from({ length: wanted > 7 ? Math.min(7, picked.length) : wanted }, (_, n) => picked.slice(-7)[n]);
    fill(shown, drawCards(slots), wanted > 7 && `${picked.length} of ${wanted}`, picked.length > 0 && button("⌫", takeBack, "", { "aria-label": "Take back" }));
  }

  function pick(card) {
    if (!isFree(card) || picked.length === wanted) return;
    picked.push(card);
    draw();
    if (picked.length === wanted) onDone([...picked]);
  }

  function takeBack() {
    picked.pop();
    draw();
  }

  let rank;
  grid.onKey = (key) => {
    if (key === "Backspace") takeBack();
    else if (rank && SUITS.includes(key.toLowerCase())) pick(rank + key.toLowerCase());
    rank = RANKS.find((each) => each === key.toUpperCase().replace(/^[10]$/, "T"));
  };
  draw();
  return { picked, shown, grid };
}

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input:not([type=checkbox]), select") || event.ctrlKey || event.metaKey || event.key === "Shift") return;
  const current = () => (document.querySelector("dialog") ?? document).querySelector(".picker");
  if (current()) afterCommand(() => current()?.onKey(event.key));
});
