// Draws the rows in which a player chooses side bets at fixed odds, to go with their ante.

import { button, el } from "../shared/dom.js";
import { formatMoney, parseMoney } from "../shared/money.js";
import { checkStake, describeLimits, usualStakes } from "../shared/side-stakes.js";
import { findBySeat } from "../shared/view.js";

/**
 * Draw a row for each side bet on offer, as `nodes`. `read()` returns the stakes by name, or throws
 * if the table would not take one. Each starts empty, so that nobody repeats a bet unawares.
 */
export function sideStakeRows(view) {
  const rows = view.side_bet_offers.map((offer) => sideStakeRow(view, offer));
  return {
    nodes: rows.map(({ node }) => node),
    read: () => Object.fromEntries(rows.map((row) => [row.name, row.read()])),
  };
}

function sideStakeRow(view, offer) {
  const input = el("input", {
    inputmode: "decimal",
    placeholder: "No bet",
    "aria-label": `Amount on ${offer.title}`,
  });
  input.onfocus = () => input.select();

  function drawPreset(amount) {
    const label = amount ? formatMoney(amount) : "None";
    const choose = () => {
      input.value = amount ? formatMoney(amount) : "";
    };
    return button(label, choose, "", { "aria-label": `${offer.title}: ${label}` });
  }
  function read() {
    const stake = input.value.trim() ? parseMoney(input.value) : 0;
    checkStake(view, offer, stake);
    return stake;
  }

  const name = el("span", {}, el("b", {}, offer.title), el("br"), describeLimits(offer));
  const spare = findBySeat(view.seats, view.your_seat).stack - 2 * view.stakes.min_ante;
  const presets = [0, ...usualStakes(view, offer).filter((stake) => stake <= spare)].map(
    drawPreset,
  );
  return { name: offer.name, read, node: el(".row.sizes.side-stake", {}, name, presets, input) };
}
