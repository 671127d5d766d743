// Lets the dealer enter cards, by tapping them or by typing a rank and then a suit.

import { drawCard, drawCards, RANKS, SUITS } from "../shared/cards.js";
import { afterCommand } from "../shared/commands.js";
import { button, el, setChildren } from "../shared/dom.js";
import { onKeys } from "../shared/keys.js";
import { eventsAfterLast } from "../shared/view.js";

const ALL_CARDS = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const SUIT_OF_SYMBOL = { "♠": "s", "♥": "h", "♦": "d", "♣": "c" };
const MAX_PREVIEW_CARDS = 7;

/**
 * List the cards that everybody has seen, and so cannot turn up again. An exposed card is left out
 * if seat `shownBy` may still show it: it was exposed there, or cards have been passed since.
 */
export function publicCards(hand, shownBy) {
  const exposed = eventsAfterLast(hand.events, (event) => event.kind === "passed")
    .filter((event) => event.kind === "exposed" && event.seat !== shownBy)
    .flatMap((event) => event.cards);
  const upCards = hand.players.flatMap((player) => player.up);
  const boards = [...hand.board, ...hand.second_board];
  return [...boards, ...hand.set_aside, ...(hand.bank?.up ?? []), ...upCards, ...exposed];
}

/**
 * Make a picker for `wanted` cards of the `pack`, other than the `barred` ones. It calls
 * `onDone(cards)` once it has them all. Returns the `grid` of cards to tap, the list of those
 * `picked` so far, and a `preview` element that shows them.
 */
export function cardPicker({ wanted, barred, pack, onDone }) {
  const picked = [];
  const preview = el("span.row.picked");
  const grid = el(".picker", {
    role: "group",
    "aria-label": "Cards. Type a rank and then a suit, such as A and S.",
  });
  let typedRank;

  function isAvailable(card) {
    return pack.includes(card) && !barred.includes(card) && !picked.includes(card);
  }

  function drawKey(card) {
    return drawCard(card, "button", {
      type: "button",
      tabindex: -1,
      disabled: !isAvailable(card),
      onclick: () => pick(card),
    });
  }

  function redraw() {
    setChildren(grid, ALL_CARDS.map(drawKey));
    const takeBackButton =
      picked.length > 0 && button("⌫", takeBack, "", { "aria-label": "Take back" });
    setChildren(preview, drawPicked(picked, wanted), takeBackButton);
  }

  function pick(card) {
    if (!isAvailable(card) || picked.length === wanted) return;
    picked.push(card);
    redraw();
    if (picked.length === wanted) onDone([...picked]);
  }

  function takeBack() {
    picked.pop();
    redraw();
  }

  grid.onKey = (key) => {
    if (key === " ") return;
    const suit = SUIT_OF_SYMBOL[key] ?? key.toLowerCase();
    if (key === "Backspace") takeBack();
    else if (typedRank && SUITS.includes(suit)) pick(typedRank + suit);
    typedRank = rankOfKey(key);
  };

  redraw();
  return { picked, preview, grid };
}

/** Draw a slot for each wanted card. If they would not fit, draw the latest cards and a count. */
function drawPicked(picked, wanted) {
  if (wanted > MAX_PREVIEW_CARDS) {
    return [drawCards(picked.slice(-MAX_PREVIEW_CARDS)), `${picked.length} of ${wanted}`];
  }
  return drawCards(Array.from({ length: wanted }, (_, index) => picked[index]));
}

/** Return the rank that a key stands for, if any. Either digit of "10" is a ten. */
function rankOfKey(key) {
  if (key === "1" || key === "0") return "T";
  return RANKS.find((rank) => rank === key.toUpperCase());
}

function activePicker() {
  const scope = document.querySelector("dialog") ?? document;
  return scope.querySelector(".picker");
}

/** Pass keys to the picker on the screen. Those typed during a command go to the next picker. */
function forwardKeys(keys) {
  if (!activePicker()) return;
  for (const key of keys) afterCommand(() => activePicker()?.onKey(key));
}

onKeys(forwardKeys);
