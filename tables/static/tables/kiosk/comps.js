// Shows a player their comps, and how play earns them.

import { showDialog } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { formatMoney, formatSignedMoney } from "../shared/money.js";
import { api, kiosk } from "./session.js";

const HOW_TO_SPEND = "Spend them at the cashier, on meals and the like. They are not cash.";
const OVERDRAWN =
  "A correction has taken back more than you had. You owe no money: play makes it up.";

/** Open the dialog of the player's comps, with their latest lines and the room's rates. */
export async function showComps() {
  const player = kiosk.player.id;
  const [comps, rates] = await Promise.all([
    api.get(`players/${player}/comps/?order=newest&limit=5`),
    api.get("comp-rates/"),
  ]);
  if (kiosk.player?.id !== player) return;
  showDialog(
    "Your comps",
    el("p", {}, "You have ", el("b", {}, formatMoney(comps.balance)), " in comps."),
    el("p", {}, comps.balance < 0 ? OVERDRAWN : HOW_TO_SPEND),
    drawRows(comps.results.map(describeLine)),
    el("h3", {}, "What play earns"),
    el("p", {}, "Comps are added within a minute of your leaving a table."),
    drawRows(rates.results.map(({ play, earns }) => [play, earns])),
    rates.results.length === 0 && el("p", {}, "No play earns any at present."),
  );
}

function describeLine({ at, kind, given, amount }) {
  const day = new Date(at).toLocaleDateString(kiosk.room.locale, { dateStyle: "medium" });
  const what = { earned: "Earned by play", redeemed: given, reversal: "Correction" }[kind];
  return [day, what, formatSignedMoney(amount)];
}

function drawRows(rows) {
  const drawCell = (text) => el("td", {}, text);
  const drawn = rows.map((cells) => el("tr", {}, cells.map(drawCell)));
  return rows.length > 0 && el("table", {}, el("tbody", {}, drawn));
}
