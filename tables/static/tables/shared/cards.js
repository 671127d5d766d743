// Drawing cards.

import { el } from "./dom.js";

export const UNKNOWN = "??";
export const RANKS = [..."AKQJT98765432"];
export const SUITS = [..."shdc"];
const PIPS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

const rank = (card) => card[0].replace("T", "10");
const pip = (card) => `${PIPS[card[1]]}\ufe0e`;

export const known = (cards) => cards.filter((card) => card !== UNKNOWN);
export const byRank = (a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]) || SUITS.indexOf(a[1]) - SUITS.indexOf(b[1]);
export const spell = (cards) => cards.map((card) => rank(card) + pip(card)).join(" ");

/** A sentence of the service's, with its cards as they look. */
export const withPips = (text) => text.replace(/\b(?:[2-9TJQKA][cdhs])+\b/g, (run) => spell(run.match(/../g)));

export function drawCard(card, spec = "span", attributes = { role: "img" }) {
  if (!card) return el("span.card.blank");
  if (card === UNKNOWN) return el("span.card.back", { role: "img", "aria-label": "face down" });
  const label = `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
  const face = [el("b", {}, rank(card)), el("i", {}, pip(card))];
  return el(`${spec}.card.suit-${card[1]}`, { "aria-label": label, "data-key": card, ...attributes }, face);
}

export function drawCards(cards, classes = "", playing = []) {
  return el(`span.cards.${classes}`, {}, cards.map((card) => drawCard(card, playing.includes(card) ? "span.plays" : "span")));
}
