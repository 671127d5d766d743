// Calling the floor, the floor's decisions on a hand, and amendments to the record.

import { withSuitSymbols } from "../shared/cards.js";
import { menuButton, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { amountField, checkboxField, pinField, readerField, textField } from "../shared/forms.js";
import { describeEvent } from "../shared/text.js";
import { drawHitWarning } from "./promotions.js";
import { dropField } from "./result-entry.js";
import { drawBadgeLink } from "./signatures.js";
import { config, table } from "./table-client.js";

const FLOOR_CALL_REASONS = [
  "A dispute",
  "A ruling is needed",
  "A fill or a count",
  "The equipment has failed",
];

function reasonField() {
  return textField("reason", "Reason. It goes into the log, so leave out names");
}

/** Open the dialog that calls the floor, for a usual reason or a typed one. */
export function showFloorCallForm() {
  const callFloor = (body) => table.send("floor-call", body);
  const presets = FLOOR_CALL_REASONS.map((reason) =>
    menuButton(reason, () => callFloor({ reason })),
  );
  showForm(
    "Call the floor",
    [el("p.menu", {}, presets), reasonField()],
    "Call the floor",
    callFloor,
  );
}

/**
 * Make a button for a supervisor's decision. Its form asks for `makeFields()` and a reason, and at
 * a dealer's console for a supervisor's badge and PIN. `makeBody(values)` turns the values of those
 * first fields into the command's body.
 */
function decisionButton(label, route, { makeFields = () => [], makeBody = () => ({}), classes }) {
  function submit({ badge, pin, reason, ...values }) {
    const body = { reason, ...makeBody(values) };
    return badge ? table.sendCountersigned(route, body, badge, pin) : table.send(route, body);
  }
  function open() {
    const fields = [...makeFields(), reasonField()];
    if (table.view.kind === "electronic" && route !== "resume") {
      fields.push(el("p.note", {}, "The table stands still until a second supervisor signs."));
    }
    if (table.userIsDealer) {
      fields.push(readerField("badge", "Supervisor's badge"), pinField("pin", "Supervisor's PIN"));
    }
    showForm(label, fields, label, submit);
  }
  return button(label, open, classes);
}

/** Draw a button for each decision that the floor can make now. */
export function drawFloorDecisions() {
  if (!table.userIsInCharge) return [];
  if (table.view.floor_request) return drawWaysToSign(table.view);
  const buttons = [];
  if (table.view.floor_call) {
    buttons.push(decisionButton("Resume play", "resume", { classes: "primary" }));
  }
  const hand = table.currentHand;
  if (!hand) return buttons;

  const makeBody = () => ({ hand: hand.number });
  if (table.view.overrule) {
    const makeFields = () => drawOverruled(table.view.overrule);
    buttons.push(decisionButton("Overrule", "overrule", { makeFields, makeBody }));
  }
  if (!hand.result) buttons.push(drawKillButton(hand));
  buttons.push(decisionButton("Void the deal", "void", { makeBody, classes: "danger" }));
  return buttons;
}

/** Say what overruling takes back: the last ruling, and all that has happened since. */
function drawOverruled({ instruction, events }) {
  const since = events.map(describeEvent).filter(Boolean);
  return [
    el("p", {}, "This takes back the ruling:"),
    el("p.note", {}, withSuitSymbols(instruction)),
    since.length > 0
      ? [el("p", {}, "And all that came after it:"), el("p.note", {}, `${since.join(". ")}.`)]
      : el("p", {}, "Nobody has acted since."),
  ].flat();
}

/** Draw the links to where a decision that waits for a second supervisor is signed or refused. */
function drawWaysToSign({ floor_request, floor_caller }) {
  const page = `/admin/to-sign/${floor_request}`;
  const sign =
    floor_caller === config.staff
      ? drawBadgeLink(floor_request)
      : el("a.button.primary", { href: `${page}/sign/` }, "Read it, and sign");
  return [sign, el("a.button", { href: `${page}/refuse/` }, "Refuse, and resume play")];
}

function drawKillButton(hand) {
  const players = hand.players.filter((player) => player.status !== "out");
  return decisionButton("Kill a hand", "kill", {
    makeFields: () => players.map(({ seat }) => checkboxField(seat, `Seat ${seat}`)),
    makeBody(values) {
      const checked = Object.keys(values).filter((seat) => values[seat]);
      if (checked.length === 0) throw new Error("Tick each seat whose hand is dead.");
      return { hand: hand.number, seats: checked.map(Number) };
    },
  });
}

/** Draw a button for each way to amend a live table's record between hands. */
export function drawAmendments() {
  const { view } = table;
  const buttons = [];
  if (table.userIsDealer && view.status === "open") {
    buttons.push(button("Record a result only", showResultForm));
  }
  if (view.last_hand) buttons.push(drawCorrectionButton(view));
  buttons.push(drawOutageButton(view));
  return buttons;
}

function showResultForm() {
  const fields = [...netFields(), amountField("carry", "Pot carried on", { required: false })];
  if (!table.game.banked && !table.view.tournament)
    fields.push(amountField("rake", "Rake", { required: false }));
  fields.push(dropField());
  showForm("A hand by its result", fields, "Record", ({ carry, rake, promotional_drop, ...nets }) =>
    table.send("results", { seats: seatRows(nets, "net"), carry, rake, promotional_drop }),
  );
}

function drawCorrectionButton(view) {
  const attributes = { value: view.last_hand, inputmode: "numeric", pattern: "[0-9]+" };
  return decisionButton("Correct a paid hand", "corrections", {
    makeFields: () => [
      drawHitWarning(),
      textField("hand", "Hand", attributes, Number),
      ...netFields(),
      numbersField("earlier_awards", "On top of the awards in these cases, if any"),
      numbersField("earlier_corrections", "On top of these corrections, if any"),
    ],
    makeBody({ hand, earlier_awards, earlier_corrections, ...nets }) {
      const seats = seatRows(nets, "net");
      const chips_moved = seats.some(({ net }) => net !== 0);
      return { hand, seats, chips_moved, earlier_awards, earlier_corrections };
    },
  });
}

/** Make an optional field for some numbers, such as "3, 7". */
function numbersField(name, label) {
  const attributes = { required: false, pattern: "[0-9]+([, ]+[0-9]+)*" };
  return textField(name, label, attributes, (text) => text.split(/[, ]+/).map(Number));
}

function drawOutageButton(view) {
  const stackField = ({ seat, stack }) =>
    amountField(seat, `Seat ${seat} now has`, { value: stack });
  return decisionButton("Record an outage", "gaps", {
    makeFields: () => [
      timeField("began", "From"),
      timeField("ended", "Until"),
      ...view.seats.map(stackField),
    ],
    makeBody: ({ began, ended, ...stacks }) => ({ began, ended, seats: seatRows(stacks, "stack") }),
  });
}

/** Make a field for a time. With no offset, it is the casino's and not the browser's. */
function timeField(name, label) {
  return textField(name, label, { type: "datetime-local" });
}

/** Make a field for what each seat won or lost, named by the seat's number. */
function netFields() {
  return table.view.seats.map(({ seat }) =>
    amountField(seat, `Seat ${seat} won, or with − lost`, { signed: true, required: false }),
  );
}

/** Turn amounts by seat number into the API's rows of `{ seat, [key]: amount }`, without blanks. */
function seatRows(amounts, key) {
  return Object.entries(amounts)
    .filter(([, amount]) => amount !== undefined)
    .map(([seat, amount]) => ({ seat: Number(seat), [key]: amount }));
}
