// A dealer's part in a tournament: the level, any reason to wait, and saying who is out.

import { runCommand } from "../shared/commands.js";
import { menuButton, showForm } from "../shared/dialogs.js";
import { button, el, promptRow } from "../shared/dom.js";
import { amountField, checkboxField } from "../shared/forms.js";
import { describeStakes } from "../shared/text.js";
import { showConfirmation } from "../shared/toast.js";
import { describeLevel, drawLevelClock } from "../shared/tournaments.js";
import { findBySeat } from "../shared/view.js";
import { table } from "./table-client.js";
import { tally } from "./tally.js";

const nameSeat = ({ seat, name }) => `seat ${seat}, ${name}`;

/** Draw the level and its time, for the sidebar. */
export function drawLevel(view) {
  const { steering } = view;
  if (!steering || view.status !== "open") return null;
  const time = steering.level_ends && [". ", drawLevelClock(steering.level_ends), " left."];
  return el("p.note.brief", {}, describeLevel(view), time);
}

/** Draw why the table may not deal, or return null if it may. */
export function drawWait(view) {
  if (view.status !== "open") {
    const link = el(
      "a.button",
      { href: `/admin/tournaments/${view.tournament}/` },
      "The tournament",
    );
    const where = el("p", {}, "The tournament's page has each player's new seat, or the results.");
    return [promptRow("This table is closed", link), where];
  }
  if (view.steering.hold) {
    return [promptRow(view.steering.hold_reason), el("p", {}, "Finish this hand. Deal no other.")];
  }
  const isAlone = view.seats.filter(({ stack }) => stack > 0).length < 2;
  return isAlone ? promptRow("Waiting for the director, or for a rebuy") : null;
}

/** Draw the dealer's panel where only seats are tracked. `showButtonMenu()` places the button. */
export function drawSeatsPanel(view, showButtonMenu) {
  const together = button("Several out, or a split pot…", showKnockoutsForm);
  const wait = drawWait(view);
  if (wait) return [wait, view.seats.length > 2 && el(".row.moves", {}, together)];
  const placing = view.next_button ? `Button: seat ${view.next_button}` : "Place the button";
  const nextHand =
    view.next_button && button("Next hand", () => runCommand(() => tally({ rake: 0 })));
  return [
    promptRow(`Level ${view.steering.level}: ${describeStakes(view)}`),
    view.steering.hand_for_hand &&
      el("p.note.brief", {}, "Hand for hand: deal one hand, and then wait for the director."),
    el("p", {}, "When a player is out, tap their seat."),
    el(
      ".row.moves",
      {},
      view.seats.length > 2 && together,
      nextHand,
      button(placing, showButtonMenu, "quiet"),
    ),
  ];
}

/** Draw the buttons that say that a seat is out, one for each seat that can have done it. */
export function drawOutButtons(seat) {
  const { view } = table;
  if (view.floor_call || seat.in_hand || (view.keeps_stacks && seat.stack > 0)) return null;
  const others = view.seats.filter((other) => other.seat !== seat.seat);
  const drawButton = (winner) =>
    menuButton(`Out to ${nameSeat(winner)}`, () => send([{ ...seat, by: [winner] }]));
  return others.map(drawButton);
}

function showKnockoutsForm() {
  const seats = table.view.seats;
  const fields = seats.map((seat) => checkboxField(seat.seat, `Out: ${nameSeat(seat)}`));
  showForm("Who went out in this hand?", fields, "Next", (ticked) => {
    const out = seats.filter(({ seat }) => ticked[seat]);
    if (out.length === 0) throw new Error("Tick each player who is out.");
    if (out.length === seats.length) throw new Error("Somebody must have won the hand.");
    showDetailsForm(
      out,
      seats.filter(({ seat }) => !ticked[seat]),
    );
  });
}

/** Ask what each player who is `out` began the hand with, and which of the `others` beat them. */
function showDetailsForm(out, others) {
  const fields = out.flatMap((seat) => [
    el("h3", {}, `${seat.name}, seat ${seat.seat}`),
    out.length > 1 &&
      amountField(`stack ${seat.seat}`, `Chips of seat ${seat.seat} before the hand`),
    ...others.map((other) =>
      checkboxField(
        `${seat.seat} by ${other.seat}`,
        `Seat ${seat.seat} lost to ${nameSeat(other)}`,
      ),
    ),
  ]);
  showForm("Who won their last chips?", fields, "They are out", (values) =>
    send(
      out.map((seat) => ({
        ...seat,
        began: values[`stack ${seat.seat}`],
        by: others.filter((other) => values[`${seat.seat} by ${other.seat}`]),
      })),
    ),
  );
}

/** Send who is out, unless one of the seats has changed hands since it was shown. */
async function send(out) {
  for (const { seat, sitting } of [...out, ...out.flatMap(({ by }) => by)]) {
    if (findBySeat(table.view.seats, seat)?.sitting !== sitting) {
      throw new Error(`That player has left seat ${seat}. Look at the table, and start again.`);
    }
  }
  const body = out.map(({ seat, by, began }) => ({
    seat,
    by: by.map((each) => each.seat),
    stack: began,
  }));
  await table.send("knockouts", { out: body });
  const names = out.map(({ name }) => name).join(" and ");
  showConfirmation(`Out: ${names}. If that is wrong, call the director.`);
}
