// Draws the entry of a hand's result: the pot on a row of digits, and then a tap on its winner.

import { runCommand } from "../shared/commands.js";
import { showForm } from "../shared/dialogs.js";
import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { moneyField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { config, table } from "./table-client.js";
import { drawTimeDue, tally } from "./tally.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "00"];
const MOST_DIGITS = 9;
const BASIS_POINTS_IN_WHOLE = 10000;

// What has been entered since `lastHand`. It outlives a redraw, such as when somebody sits down.
// `digits` is the pot in whole units, and `sharers` is null unless the pot is being split.
let entry = newEntry(undefined);

function newEntry(lastHand) {
  return { lastHand, digits: "", unraked: false, sharers: null };
}

const potEntered = () => Number(entry.digits) * 10 ** config.room.decimals;

/** Return what the table's terms take from a pot, as the service works it out. */
function rakeOf(pot) {
  const { house, chip } = table.view;
  const share = Math.floor((pot * (house.rake_basis_points ?? 0)) / BASIS_POINTS_IN_WHOLE);
  const rake = Math.min(share, house.rake_cap ?? share);
  return rake - (rake % chip);
}

/** Return the promotional drop of a pot. One that goes unraked pays none. */
function dropOf(pot) {
  const { drop } = table.view.unfollowed;
  return drop && pot >= drop.least_pot && !entry.unraked ? drop.amount : 0;
}

/** Draw the digits and the winners. */
export function drawResultEntry() {
  if (entry.lastHand !== table.view.last_hand) entry = newEntry(table.view.last_hand);
  const container = el(".result-entry");

  function change(changes) {
    Object.assign(entry, changes);
    redraw();
  }
  function redraw() {
    setChildren(container, drawHeading(change), drawDigits(change), drawWinners(change));
  }

  redraw();
  return [container, drawTimeDue()];
}

function drawHeading(change) {
  const pot = potEntered();
  const toggle = (label, isOn, changes) =>
    button(label, () => change(changes), "quiet", { "aria-pressed": String(isOn) });
  const isRaked = Boolean(table.view.house.rake_basis_points);
  const rake = isRaked ? `, rake ${formatMoney(entry.unraked ? 0 : rakeOf(pot))}` : "";
  const drop = dropOf(pot) ? `, drop ${formatMoney(dropOf(pot))}` : "";
  const mayBeSpared = isRaked || table.view.unfollowed.drop;
  const spared = isRaked ? "No rake" : "No drop";
  return promptRow(
    pot ? `Pot ${formatMoney(pot)}${rake}${drop}` : "The pot, then its winner",
    mayBeSpared && toggle(spared, entry.unraked, { unraked: !entry.unraked }),
    toggle("Split", entry.sharers !== null, { sharers: entry.sharers ? null : [] }),
    button("Other amounts…", showAmountsForm, "quiet"),
  );
}

function drawDigits(change) {
  const type = (digits) => (entry.digits + digits).replace(/^0+/, "").slice(0, MOST_DIGITS);
  const keys = DIGITS.map((digits) => button(digits, () => change({ digits: type(digits) })));
  const erase = () => change({ digits: entry.digits.slice(0, -1) });
  return el(".keys", {}, keys, button("⌫", erase, "", { "aria-label": "Erase a digit" }));
}

/** Draw a button for each seat. It records the hand or, in a split, marks one of the winners. */
function drawWinners(change) {
  const { sharers } = entry;
  const pot = potEntered();
  function record(seats) {
    const winners = seats.map((seat) => ({ seat }));
    const rake = entry.unraked ? 0 : rakeOf(pot);
    runCommand(() => tally({ pot, rake, promotional_drop: dropOf(pot), winners }));
  }
  function drawSeat(seat) {
    const label = `Seat ${seat}`;
    if (!sharers) return button(label, () => record([seat]), "winner", { disabled: !pot });
    const shares = sharers.includes(seat);
    const others = sharers.filter((other) => other !== seat);
    const mark = () => change({ sharers: shares ? others : [...others, seat] });
    return button(label, mark, "", { "aria-pressed": String(shares) });
  }
  const disabled = !pot || sharers?.length < 2;
  const split = sharers && button("Record", () => record(sharers), "primary", { disabled });
  return el(".keys", {}, table.view.unfollowed.playing.map(drawSeat), split);
}

/** Open the form for side pots, small change or another rake. */
function showAmountsForm() {
  const { playing } = table.view.unfollowed;
  showForm("What each seat took", takingsFields(playing), "Record the hand", (values) =>
    tally(takingsOf(values)),
  );
}

/** Make the field for a hand's promotional drop, at a table that takes one. */
export function dropField(value = table.view.promotional_drop) {
  if (!table.view.promotional_drop) return null;
  return moneyField("promotional_drop", "Promotional drop, or 0", { value });
}

/** Make the fields for a hand's rake and drop, and for what each of these seats took after them. */
export function takingsFields(seats, { rake = null, promotional_drop, winners = [] } = {}) {
  const shareField = (seat) => {
    const value = winners.find((winner) => winner.seat === seat)?.amount ?? null;
    return moneyField(seat, `Seat ${seat} took`, { value, required: false });
  };
  const isRaked = Boolean(table.view.house.rake_basis_points);
  const rakeField = isRaked && moneyField("rake", "Rake", { value: rake });
  return [rakeField, dropField(promotional_drop), ...seats.map(shareField)];
}

/** Turn the values of `takingsFields` into a request. The pot is all the amounts together. */
export function takingsOf({ rake = 0, promotional_drop, ...shares }) {
  const winners = Object.entries(shares)
    .filter(([, amount]) => amount)
    .map(([seat, amount]) => ({ seat: Number(seat), amount }));
  if (winners.length === 0) return { rake, promotional_drop };
  const pot = winners.reduce((sum, { amount }) => sum + amount, rake + (promotional_drop ?? 0));
  return { rake, promotional_drop, winners, pot };
}
