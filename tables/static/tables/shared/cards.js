// Sorts, spells and draws cards. The API writes a card as its rank and suit, such as "As" or "Td".

import { el } from "./dom.js";

/** A card whose face the viewer has not seen. */
export const UNKNOWN = "??";
export const RANKS = [..."AKQJT98765432"];
export const SUITS = [..."shdc"];
const SUIT_SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
const NOT_AS_EMOJI = "\ufe0e";

const rankLabel = (card) => card[0].replace("T", "10");
const suitSymbol = (card) => SUIT_SYMBOLS[card[1]] + NOT_AS_EMOJI;

/** Leave out the cards whose faces the viewer has not seen. */
export function knownCards(cards) {
  return cards.filter((card) => card !== UNKNOWN);
}

/** Compare two cards for sorting: the highest rank first, and then by suit. */
export function compareCards(a, b) {
  const byRank = RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]);
  const bySuit = SUITS.indexOf(a[1]) - SUITS.indexOf(b[1]);
  return byRank || bySuit;
}

/** Write cards as text, such as "A♠ 10♦". */
export function formatCards(cards) {
  return cards.map((card) => rankLabel(card) + suitSymbol(card)).join(" ");
}

/** Rewrite the cards in a sentence from the service, so that "AsTd" reads "A♠ 10♦". */
export function withSuitSymbols(text) {
  return text.replace(/\b(?:[2-9TJQKA][cdhs])+\b/g, (cards) => formatCards(cards.match(/../g)));
}

/** Draw a card's face, its back if it is unknown, or an empty slot if there is no card. */
export function drawCard(card, selector = "span", attributes = { role: "img" }) {
  if (!card) return el("span.card.blank");
  if (card === UNKNOWN) return el("span.card.back", { role: "img", "aria-label": "face down" });
  const [rank, suit] = card;
  const label = `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
  return el(
    `${selector}.card.suit-${suit}`,
    { "aria-label": label, "data-key": card, ...attributes },
    el("b", {}, rankLabel(card)),
    el("i", {}, suitSymbol(card)),
  );
}

/** Mark each card within `node` whose rank is one of a hand's `wild_ranks`, and return `node`. */
export function markWildCards(node, hand) {
  for (const card of node.querySelectorAll(".card[data-key]:not(.wild)")) {
    if (!hand?.wild_ranks?.includes(card.dataset.key[0])) continue;
    card.classList.add("wild");
    card.setAttribute("aria-label", `${card.getAttribute("aria-label")}, wild`);
  }
  return node;
}

/** Name ranks in the plural, such as "3s and 9s" or "kings". */
export function nameRanks(ranks) {
  return ranks.map((rank) => `${RANK_NAMES[rank] ?? rank}s`).join(" and ");
}

/** Draw a row of cards, and mark those that are in `highlighted`. */
export function drawCards(cards, classes = "", highlighted = []) {
  const drawn = cards.map((card) =>
    drawCard(card, highlighted.includes(card) ? "span.plays" : "span"),
  );
  return el(`span.cards.${classes}`, {}, drawn);
}
