// The table's promotions in the console's sidebar, and the dealer's entry of a hit's cards.

import { showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { choiceField, moneyField, textField } from "../shared/forms.js";
import { drawOffers, drawPromotionNotice, FollowedPromotions } from "../shared/promotions.js";
import { drawBadgeLink } from "./signatures.js";
import { api, config, table } from "./table-client.js";

const promotions = new FollowedPromotions(api, () => table.redraw());

/** Draw the pools, the latest hits and near misses, and the way to enter a hit. */
export function drawPromotions(view) {
  promotions.update(view);
  const { fund, notices, enterable, enterable_again } = promotions;
  const controls = [
    drawSigning(notices),
    enterable && button("Enter a hit", () => showHitForm(enterable)),
    ...enterable_again.map((each) =>
      button(`Enter hand ${each.hand} again`, () => showHitForm(each)),
    ),
  ];
  return [
    notices.map(drawPromotionNotice),
    controls.some(Boolean) && el(".menu", {}, controls),
    fund && drawOffers(fund, config.room.locale),
  ];
}

/** Draw the warning for a form that puts a paid hand right, at a table with promotions. */
export function drawHitWarning() {
  const text =
    "Any bad beat or high hand in that hand is withdrawn, and its prizes are taken back. " +
    "The dealer can then enter the true cards.";
  return table.view.promotional_drop && el("p.note", {}, text);
}

/** Draw the way to the signature that the latest hit waits for. */
function drawSigning(notices) {
  const notice = notices.find(
    ({ request, is_yours }) => request && (is_yours || config.may.COUNTERSIGN),
  );
  if (!notice) return null;
  if (config.may.COUNTERSIGN) {
    const href = `/admin/to-sign/${notice.request}/sign/`;
    return el("a.button.primary", { href }, "See it, and sign");
  }
  return drawBadgeLink(notice.request);
}

function showHitForm({ hand, seats, board_cards, needs_pot }) {
  const choices = Object.fromEntries(seats.map((seat) => [seat, `Seat ${seat}`]));
  const typed = { autocapitalize: "off", spellcheck: "false" };
  const winner = choiceField("winner", "Winner", choices, Number);
  winner.control.value = table.view.unfollowed?.last?.winners[0]?.seat ?? seats[0];
  const loser = choiceField("loser", "Loser, or a tie", { "": "Nobody", ...choices }, Number);
  loser.control.value = "";
  const fields = [
    el("p", {}, "Type cards like this: As Kh 10d. Keep the real ones face up for the floor."),
    board_cards > 0 && textField("board", "Board", typed),
    winner,
    textField("winning", "Winner's cards", typed),
    loser,
    textField("losing", "That seat's cards", { ...typed, required: false }),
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
    throw new Error("Give both the second seat and its cards, or for a high hand neither.");
  }
  const shown = [{ seat: winner, cards: winning }];
  if (loser) shown.push({ seat: loser, cards: losing });
  return { board, pot, shown };
}
