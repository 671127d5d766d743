// Says what sets a hand apart from an ordinary one: a bomb pot, a kill or a straddle.

import { el } from "./dom.js";
import { formatMoney } from "./money.js";
import { describeLimits } from "./side-stakes.js";
import { describeStakes, nameSeats } from "./text.js";
import { isUnpaid } from "./view.js";

/** Where a player may straddle, by the house option `straddle`. */
export const STRADDLE_PLACES = {
  under_the_gun: "under the gun",
  button: "on the button",
  either: "under the gun or on the button",
};

/** Between hands, say which seat has the next button, or return null if that is not known. */
export function describeNextButton({ next_button, bomb_pot, your_seat }) {
  if (!next_button) return null;
  const holder = next_button === your_seat ? "you have" : `seat ${next_button} has`;
  return `${bomb_pot?.due ? "Next ordinary hand" : "Next hand"}: ${holder} the button`;
}

/** Draw a note for each thing that is special about the hand in play, or else about the next. */
export function drawNotices(view) {
  const notices = [bombPotNotice(view), killNotice(view), straddleNotice(view)];
  return notices.filter(Boolean).map((notice) => el("p.note.brief", {}, notice));
}

/** Draw a note for staff that names the seats which have yet to agree to the stakes, if any. */
export function drawAgreementNotice(view) {
  const seats = view.seats.filter((seat) => seat.must_agree).map(({ seat }) => seat);
  if (seats.length === 0) return null;
  const how =
    view.kind === "live"
      ? "Tell each player, and tap the seat when they agree."
      : "Each player is asked at the kiosk.";
  const who = `Sitting out until they agree to the stakes: ${nameSeats(seats)}.`;
  return el("p.note.brief", {}, `${who} ${describeCosts(view).join(". ")}. ${how}`);
}

/** List what playing at a table costs: its stakes, and each charge and forced bet besides. */
export function describeCosts(view) {
  const { stakes, house, time_charge, time_charge_minutes, side_bet } = view;
  const headline = describeStakes(view);
  const rakeCap = house.rake_cap ? `, up to ${formatMoney(house.rake_cap)}` : "";
  return [
    headline,
    stakes.ante && !headline.startsWith("Ante") && `Ante ${formatMoney(stakes.ante)}`,
    stakes.bring_in && `Bring-in ${formatMoney(stakes.bring_in)}`,
    house.bomb_ante && `Bomb pots ${formatMoney(house.bomb_ante)}`,
    house.kill === "full" && "Kill pots",
    house.kill === "half" && "Half-kill pots",
    house.rake_basis_points && `Rake ${house.rake_basis_points / 100}%${rakeCap}`,
    view.promotional_drop && `Promotional drop ${formatMoney(view.promotional_drop)}`,
    time_charge && `Time ${formatMoney(time_charge)} every ${time_charge_minutes} minutes`,
    side_bet && `Side bet ${formatMoney(side_bet.stake)}`,
    ...(view.side_bet_offers ?? []).map((offer) => `${offer.title} ${describeLimits(offer)}`),
  ].filter(Boolean);
}

/** Return what a straddle costs in a flop game. */
export function straddleAmount({ stakes }) {
  return 2 * stakes.big_blind;
}

function bombPotNotice({ hand, bomb_pot, question }) {
  if (bomb_pot?.due && question?.kind !== "bomb_pot") {
    return `The next hand is a bomb pot, with an ante of ${formatMoney(bomb_pot.ante)}.`;
  }
  if (isUnpaid(hand) && hand.bomb) return "Bomb pot: no blinds, and betting begins on the flop.";
  return null;
}

function killNotice({ hand, kill, your_seat }) {
  if (!kill) return null;
  const title = isUnpaid(hand) ? "Kill pot" : "Kill pot next";
  const posts = kill.seat === your_seat ? "you post" : `seat ${kill.seat} posts`;
  const smallBet = formatMoney(kill.small_bet);
  const limits = `${smallBet} / ${formatMoney(kill.big_bet)}`;
  return `${title}: ${posts} ${smallBet}, and the limits are ${limits}.`;
}

function straddleNotice({ straddle }) {
  if (!straddle?.posted.length) return null;
  return `Straddled by ${nameSeats(straddle.posted)}.`;
}
