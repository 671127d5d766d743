// Says what sets a hand apart from an ordinary one: a bomb pot, a kill or a straddle.

import { el } from "./dom.js";
import { formatMoney } from "./money.js";
import { isUnpaid } from "./view.js";

/** Draw a note for each thing that is special about the hand in play, or else about the next. */
export function drawNotices(view) {
  const notices = [bombPotNotice(view), killNotice(view), straddleNotice(view)];
  return notices.filter(Boolean).map((notice) => el("p.note.brief", {}, notice));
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
  return `Straddled by ${straddle.posted.map((seat) => `seat ${seat}`).join(", ")}.`;
}
