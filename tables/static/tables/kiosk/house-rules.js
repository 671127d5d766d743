// Tells a table's house options in a player's words.

import { formatAmount } from "../shared/amounts.js";
import { STRADDLE_PLACES, straddleAmount } from "../shared/notices.js";
import { humanize, pluralize } from "../shared/text.js";

// The options that are listed even where the table leaves them at their default.
const ALWAYS_LISTED = ["limit", "scoring", "openers"];
// The options that are told as part of another.
const TOLD_ELSEWHERE = ["bomb_every", "kill_pot"];

// For each option with words of its own, a function from the view to its row.
const ROWS = {
  chip: ({ chip }) => ({
    name: "Smallest chip",
    meaning: "Bets and buy-ins are multiples of it. An all-in may be any amount.",
    value: formatAmount(chip),
  }),
  straddle: (view) => ({
    name: "Straddle",
    meaning:
      `You may straddle ${STRADDLE_PLACES[view.house.straddle]}, and act last before the flop.` +
      (view.house.straddle === "either" ? " If both ask, the button has it." : ""),
    value: formatAmount(straddleAmount(view)),
  }),
  run_it_twice: () => ({
    name: "Run it twice",
    meaning: "After an all-in, the rest of the board is dealt twice, each for half the pot.",
    value: "If all agree",
  }),
  chop: () => ({
    name: "Chop",
    meaning: "When all fold to the blinds, the two may take them back, with no rake.",
    value: "If both agree",
  }),
  bomb_ante: ({ house }) => ({
    name: "Bomb pots",
    meaning: `All ante, there are no blinds, and betting begins on the flop. ${whenBombs(house)}`,
    value: `Ante ${formatAmount(house.bomb_ante)}`,
  }),
  kill: ({ house }) => ({
    name: house.kill === "half" ? "Half kill" : "Kill",
    meaning: `Whoever ${whatKills(house)} posts a live blind in the next hand, at higher limits.`,
    value: house.kill === "half" ? "Limits up by half" : "Limits doubled",
  }),
  big_blind_ante: ({ stakes }) => ({
    name: "Big-blind ante",
    meaning: "The big blind posts the ante for the whole table.",
    value: formatAmount(stakes.ante),
  }),
  call_antes: () => ({
    name: "Call bet",
    meaning: "At this table a call is equal to the ante, and not twice it.",
    value: "One ante",
  }),
  hole_cards: ({ house }) => ({
    name: "Hole cards",
    meaning: "At this table you get more than four. Exactly two still play.",
    value: String(house.hole_cards),
  }),
  rake_basis_points: ({ house }) => ({
    name: "Rake",
    meaning: "The house's share of each pot.",
    value: `${house.rake_basis_points / 100}%`,
  }),
};

/** List the options in force at a table, each with its `name`, `meaning` and `value` in words. */
export function describeHouseRules(view, game) {
  // A side bet's limits have a row of their own.
  const limits = view.side_bet_offers.flatMap(({ name }) => [`min_${name}`, `max_${name}`]);
  return game.options
    .filter((option) => !limits.includes(option.name))
    .filter((option) => isListed(option, view.house[option.name]))
    .map((option) => ROWS[option.name]?.(view) ?? plainRow(option, view.house[option.name]));
}

function isListed(option, value) {
  if (ALWAYS_LISTED.includes(option.name)) return true;
  if (!value || TOLD_ELSEWHERE.includes(option.name)) return false;
  return !(option.name in ROWS && value === option.default);
}

function whenBombs({ bomb, bomb_every }) {
  if (bomb) return "Every hand is one.";
  const regular = bomb_every ? ` One comes after every ${pluralize(bomb_every, "hand")}.` : "";
  return `You may ask for one once a round, and sit any out.${regular}`;
}

function whatKills({ kill_pot }) {
  return kill_pot ? `scoops a pot of ${formatAmount(kill_pot)} or more` : "wins two pots running";
}

/** Make an option's row from the service's own words for it. */
function plainRow(option, value) {
  return {
    name: humanize(option.name),
    meaning: option.meaning,
    value: formatValue(option, value ?? option.default),
  };
}

function formatValue(option, value) {
  if (option.is_money) return formatAmount(value);
  if (value === true) return "Yes";
  if (Array.isArray(value)) return value.join(", ");
  return String(value ?? "");
}
