// A supervisor's part in tracking: changing the level, and putting a tallied hand right.

import { showDialog, showForm } from "../shared/dialogs.js";
import { button, el, range } from "../shared/dom.js";
import { moneyField, pinField, textField } from "../shared/forms.js";
import { drawHitWarning } from "./promotions.js";
import { takingsFields, takingsOf } from "./result-entry.js";
import { table } from "./table-client.js";

const LEVELS = {
  seats: { name: "Seats", meaning: "Who sits where, and each hand's rake or time. No stacks." },
  results: { name: "Results", meaning: "That, and each hand's pot and winner. No stacks." },
  full: { name: "Full", meaning: "Every card and bet, and each stack." },
};

/** Open a form for a supervisor's command. At a dealer's console it takes their badge and PIN. */
function showSupervisorsForm(title, fields, route, makeBody) {
  const signature = table.userIsDealer
    ? [textField("badge", "Supervisor's badge"), pinField("pin", "Supervisor's PIN")]
    : [];
  showForm(title, [...fields, ...signature], title, ({ badge, pin, ...values }) => {
    const body = makeBody(values);
    return badge ? table.sendCountersigned(route, body, badge, pin) : table.send(route, body);
  });
}

/** Draw the button that changes the level, if this table has one and is between hands. */
export function drawLevelButton() {
  const { view, game, currentHand } = table;
  if (view.kind !== "live" || game.banked || view.unfollowed?.rated || currentHand) return null;
  return button(`Tracking: ${view.tracking}`, showLevels);
}

function showLevels() {
  const rows = Object.entries(LEVELS).map(([level, { name, meaning }]) => {
    const disabled = level === table.view.tracking;
    const choose = button(name, () => showLevelForm(level), "", { disabled });
    return el(".level", {}, choose, el("p", {}, disabled ? `${meaning} As now.` : meaning));
  });
  showDialog("Level of tracking", rows);
}

function showLevelForm(tracking) {
  const counted = tracking === "full" ? table.view.seats : [];
  const fields = [
    el("p", {}, LEVELS[tracking].meaning),
    counted.length > 0 && el("p.note", {}, "Count the chips in front of each seat."),
    ...counted.map(({ seat }) => moneyField(seat, `Seat ${seat} has`)),
  ];
  const title = tracking === "full" ? "Track in full" : `Track ${tracking}`;
  showSupervisorsForm(title, fields, "tracking", (stacks) => ({
    tracking,
    seats: Object.entries(stacks).map(([seat, stack]) => ({ seat: Number(seat), stack })),
  }));
}

/** Draw the buttons that put any of this table's tallied hands right. */
export function drawTallyAmendments() {
  if (table.view.unfollowed.rated || table.view.tournament) return [];
  return [button("Restate a hand", showRestateForm), button("Strike out a hand", showStrikeForm)];
}

function handField() {
  const attributes = { value: table.view.last_hand, inputmode: "numeric", pattern: "[0-9]+" };
  return textField("hand", "Hand", attributes, Number);
}

function reasonField() {
  return textField("reason", "Reason. It goes into the log, so leave out names");
}

function showRestateForm() {
  const { tracking, seat_count, unfollowed } = table.view;
  const seats = tracking === "results" ? range(1, seat_count) : [];
  const fields = [
    drawHitWarning(),
    handField(),
    ...takingsFields(seats, unfollowed.last ?? {}),
    reasonField(),
  ];
  showSupervisorsForm("Restate a hand", fields, "tallies/restate", ({ hand, reason, ...rest }) => ({
    hand,
    reason,
    ...takingsOf(rest),
  }));
}

function showStrikeForm() {
  const about = el("p", {}, "The hand counts no more. Give back its rake and any time charges.");
  const fields = [about, drawHitWarning(), handField(), reasonField()];
  showSupervisorsForm("Strike out a hand", fields, "tallies/strike", (values) => values);
}
