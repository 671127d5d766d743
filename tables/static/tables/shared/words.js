// The table's happenings, in words.

import { known, spell } from "./cards.js";
import { money } from "./money.js";

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

const SIGNS = [
  [["min_ante", "max_ante"], "Ante", " to "],
  [["small_bet", "big_bet"], "Limit", " / "],
  [["small_blind", "big_blind"], "Blinds", " / "],
  [["blind"], "Blind"],
  [["ante"], "Ante"],
];

export function stakesOf({ stakes, house }) {
  const [names, label, joint] = SIGNS.find(([names]) => names.every((name) => stakes[name])) ?? [];
  return names ? `${label} ${names.map((name) => money(stakes[name])).join(joint)}` : `${money(house.point)} a point`;
}

const VERBS = {
  ante: "antes", blind: "posts", bring_in: "brings in", check: "checks", call: "calls", bet: "bets",
  raise: "raises to", fold: "folds", surrender: "surrenders", drop: "drops", match: "matches",
  borrow: "borrows", returned: "takes back", win: "takes", show: "shows", muck: "mucks", deal: "gets",
  turn_up: "turns", stand_pat: "stands pat", drew: "has drawn", chose: "has chosen", in: "is in",
  out: "is out", dead: "has a dead hand", timeout: "is out of time", recount: "is recounted at",
  prove: "proves openers", exposed: "had exposed", early: "acted out of turn", make_jack: "makes it a jack",
};
const HAPPENINGS = {
  deal_board: "The board:", show_board: "The board:", deal_bank: "The bank gets", show_bank: "The bank shows",
  exposed_bank: "The bank had exposed", passed: "The cards are passed", carry: "The pot is carried:",
  rake: "The rake is", void: "The hand is void", faced: "Face up in the pack:", premature: "Turned too soon:",
};

/** One line for an event, or nothing for cards that nobody saw. */
export function tell({ kind, seat, amount, cards }) {
  const seen = known(cards);
  if (/^(deal|draw)/.test(kind) && !seen.length) return null;
  if (kind === "discard") return `Seat ${seat} discards ${cards.length}`;
  const what = seat ? `Seat ${seat} ${VERBS[kind] ?? `: ${words(kind)}`}` : (HAPPENINGS[kind] ?? words(kind));
  return [what.replace(" :", ":"), amount && money(amount), spell(seen)].filter(Boolean).join(" ");
}

export const tellHit = ({ seat, hand_class, amount }) => `${words(hand_class)}: the side bet of seat ${seat} wins ${money(amount)}.`;
