// Draws the action panel at a table whose hands are not followed.

import { runCommand } from "../shared/commands.js";
import { menuButton, showDialog, showForm } from "../shared/dialogs.js";
import { button, el, promptRow } from "../shared/dom.js";
import { moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { drawAverageBets } from "./average-bets.js";
import { drawResultEntry, dropField } from "./result-entry.js";
import { config, table } from "./table-client.js";
import { describeTally, drawTimeDue, tally } from "./tally.js";
import { drawSeatsPanel } from "./tournament.js";
import { drawCalledClock } from "./unfollowed-clock.js";

/** Draw the dealer's panel. */
export function drawUnfollowed() {
  const { view, game } = table;
  const { clock, playing, rated } = view.unfollowed;
  if (view.tournament) return clock ? drawCalledClock(clock) : drawSeatsPanel(view, showButtonMenu);
  if (view.status !== "open") {
    const open = button("Open the table", () => runCommand(() => table.send("open")), "primary");
    return [promptRow(`The table is ${view.status}`), el(".row.moves", {}, open)];
  }
  if (playing.length < game.fewest_seats) {
    const advice = view.seats.some((seat) => seat.must_agree)
      ? "The stakes are new to some players. Tap each one's seat when they agree."
      : "Tap a free seat to seat a player or a guest.";
    return [promptRow("Waiting for players"), el("p.soft", {}, advice)];
  }
  if (clock) return drawCalledClock(clock);
  if (rated) return drawAverageBets();
  if (view.choice_due) return drawChoiceOfGame(view);
  return [view.tracking === "results" ? drawResultEntry() : drawRakes(view), drawLastHand(view)];
}

/** Draw what somebody other than the dealer is shown, under the table's status. */
export function drawUnfollowedForOnlooker() {
  const { rated, last } = table.view.unfollowed;
  if (rated) return table.userIsInCharge && table.view.seats.length > 0 && drawAverageBets();
  return last && el("p", {}, describeTally(last));
}

/** Draw a button for each usual rake. One tap on it records the hand. */
function drawRakes(view) {
  const { rakes, drop } = view.unfollowed;
  const record = (rake) => () => runCommand(() => tally({ rake }));
  if (rakes.length === 1) {
    const next = button("Next hand", record(0), "primary");
    const spare = () => runCommand(() => tally({ rake: 0, promotional_drop: 0 }));
    const moves = el(".row.moves", {}, next, drop && button("Next hand, no drop", spare));
    return [promptRow("When the hand ends"), moves, drawDropDue(drop), drawTimeDue()];
  }
  const buttons = rakes.map((rake) => button(rake ? formatMoney(rake) : "No rake", record(rake)));
  const other = button("Another rake…", showRakeForm, "quiet");
  return [
    promptRow("When the hand ends, tap its rake", other),
    el(".keys.large", {}, buttons),
    drawDropDue(drop),
    drawTimeDue(),
  ];
}

/** Say when to take the promotional drop, which the service then records with the rake. */
function drawDropDue(drop) {
  if (!drop) return null;
  const when = drop.least_rake
    ? `with a rake of ${formatMoney(drop.least_rake)} or more`
    : `from a pot of ${formatMoney(drop.least_pot)} or more`;
  return el("p.soft", {}, `Take the promotional drop of ${formatMoney(drop.amount)} ${when}.`);
}

function showRakeForm() {
  const fields = [moneyField("rake", "Rake", { chip: table.view.chip }), dropField()];
  showForm("Another rake", fields, "Record the hand", tally);
}

function drawChoiceOfGame(view) {
  const choose = (game) => () => runCommand(() => table.send("next-hand", { game }));
  const games = view.games.map(({ game }) => button(config.games[game].name, choose(game)));
  return [promptRow("The button's choice"), el(".row.moves", {}, games), drawLastHand(view)];
}

/** Draw the last hand, with the way to take it back, and the way to place the button. */
function drawLastHand(view) {
  const { last } = view.unfollowed;
  const strike = () =>
    runCommand(() =>
      table.send("tallies/strike", { hand: last.hand, reason: "The dealer took it back." }),
    );
  const placing = view.next_button ? `Button: seat ${view.next_button}` : "Place the button";
  return el(
    ".last-tally",
    {},
    el("p", { role: "status" }, last ? describeTally(last) : ""),
    last?.dealer_may_strike && button("Take it back", strike, "quiet"),
    button(placing, showButtonMenu, "quiet"),
  );
}

function showButtonMenu() {
  const seats = table.view.unfollowed.playing.map((seat) =>
    menuButton(`Seat ${seat}`, () => table.send("next-hand", { button: seat })),
  );
  showDialog("Where is the button in this hand?", el(".menu", {}, seats));
}
