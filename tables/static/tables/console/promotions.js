// The table's promotions in the console's sidebar, and the dealer's entry of a hit's cards.

import { showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { choiceField, moneyField, textField } from "../shared/forms.js";
import {
  drawOffers,
  drawPromotionNotice,
  FollowedPromotions,
  showPromotions,
} from "../shared/promotions.js";
import { drawBadgeLink } from "./signatures.js";
import { api, config, table } from "./table-client.js";

const promotions = new FollowedPromotions(api, () => table.redraw());

/** Draw the pools, the latest hits and near misses, and the way to enter a hit. */
export function drawPromotions(view) {
  promotions.update(view);
  const { fund, notices, enterable } = promotions;
  const showRules = () => showPromotions(promotions.fund, config.room.locale);
  return [
    notices.map((notice) => drawPromotionNotice(notice)),
    drawSigning(notices),
    (fund || enterable) &&
      el(
        ".menu",
        {},
        fund && button(drawOffers(fund), showRules, "quiet", { "data-key": "promotions" }),
        enterable && button("Enter a hit", () => showHitForm(enterable)),
      ),
  ];
}

/** Draw the way to the signature that the latest hit waits for. */
function drawSigning(notices) {
  const notice = notices.find(({ request }) => request);
  if (!notice) return null;
  if (config.may.COUNTERSIGN) {
    const href = `/admin/to-sign/${notice.request}/sign/`;
    return el(".menu", {}, el("a.button.primary", { href }, "See it, and sign"));
  }
  return notice.is_yours && el(".menu", {}, drawBadgeLink(notice.request));
}

function showHitForm({ hand, seats, board_cards, needs_pot }) {
  const choices = Object.fromEntries(seats.map((seat) => [seat, `Seat ${seat}`]));
  const typed = { autocapitalize: "off", spellcheck: "false" };
  const loser = choiceField("loser", "Loser", { "": "Nobody: a high hand", ...choices }, Number);
  loser.control.value = "";
  const fields = [
    el("p", {}, "Type cards as As Kh 10d. Leave them on the table until the floor has confirmed."),
    board_cards > 0 && textField("board", "Board", typed),
    el(
      "p.soft",
      {},
      "Give each seat's own cards. For a high hand, the winner's are all that is needed.",
    ),
    choiceField("winner", "Winner", choices, Number),
    textField("winning", "Winner's cards", typed),
    loser,
    textField("losing", "Loser's cards", { ...typed, required: false }),
    needs_pot && moneyField("pot", "Pot"),
  ];
  showForm(`A hit in hand ${hand}`, fields, "Ask the floor to confirm", async (values) => {
    await table.send("promotions/hands", { hand, ...showdownOf(values) });
    await promotions.refresh();
  });
}

/** Turn the form's values into a request. */
function showdownOf({ board, pot, winner, winning, loser, losing }) {
  if (Boolean(loser) !== Boolean(losing)) {
    throw new Error("For a bad beat, give both the loser's seat and the loser's cards.");
  }
  const shown = [{ seat: winner, cards: winning }];
  if (loser) shown.push({ seat: loser, cards: losing });
  return { board, pot, shown };
}
