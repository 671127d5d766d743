// The table itself, and the floor's decisions. At a dealer's console a supervisor countersigns.

import { oneAtATime } from "../shared/connection.js";
import { ask, checkField, choiceField, closeDialogs, moneyField, pinField, show, textField } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { desk, setting } from "./desk.js";

const reason = () => textField("reason", "Reason. It goes into the log, so leave out names");

export function callFloor() {
  const reasons = ["A dispute", "A ruling is needed", "A fill or a count", "The equipment has failed"];
  const call = (body) => desk.send("floor-call", body);
  const quick = reasons.map((text) => button(text, () => (closeDialogs(), oneAtATime(() => call({ reason: text })))));
  ask("Call the floor", [el("p.menu", {}, quick), reason()], "Call the floor", call);
}

/** `toBody` turns the values of `fields` into the command's own. */
export function decision(label, route, fields = () => [], toBody = (values) => values, look = "") {
  const signature = () => desk.isDealer && [textField("badge", "Supervisor's badge"), pinField("pin", "Supervisor's PIN")];
  const run = ({ badge, pin, reason, ...values }) => {
    const body = { reason, ...toBody(values) };
    return badge ? desk.countersigned(route, body, badge, pin) : desk.send(route, body);
  };
  return button(label, () => ask(label, [...fields(), reason(), signature()], label, run), look);
}

const bySeat = (values, name) =>
  Object.entries(values).filter(([key, value]) => key > 0 && value !== undefined).map(([seat, value]) => ({ seat: Number(seat), [name]: value }));
const netFields = () => desk.view.seats.map(({ seat }) => moneyField(seat, `Seat ${seat} won, or with − lost`, { signed: true, required: false }));

export function floorDecisions() {
  const { view, play } = desk;
  if (!desk.isInCharge) return [];
  const hand = play?.number;
  const live = play?.players.filter((player) => player.status !== "out") ?? [];
  const killed = (values) => ({ hand, seats: Object.keys(values).filter((seat) => values[seat]).map(Number) });
  return [
    view.floor_call && decision("Resume play", "resume", undefined, undefined, "primary"),
    play?.rulings.length > 0 && decision("Overrule", "overrule", undefined, () => ({ hand })),
    play && !play.result && decision("Kill a hand", "kill", () => live.map(({ seat }) => checkField(seat, `Seat ${seat}`)), killed),
    play && decision("Void the deal", "void", undefined, () => ({ hand }), "danger"),
  ];
}

function amendments() {
  const { view } = desk;
  const hand = () => textField("hand", "Hand", { value: view.last_hand, inputmode: "numeric", pattern: "[0-9]+" }, Number);
  const corrected = (values) => ({ hand: values.hand, seats: bySeat(values, "net"), chips_moved: bySeat(values, "net").some(({ net }) => net) });
  const time = (name, label) => textField(name, label, { type: "datetime-local" }, (text) => new Date(text).toISOString());
  const stacks = () => view.seats.map(({ seat, stack }) => moneyField(seat, `Seat ${seat} now has`, { value: stack }));
  const gap = (values) => ({ began: values.began, ended: values.ended, seats: bySeat(values, "stack") });
  const carry = () => moneyField("carry", "Pot carried on", { required: false });
  const result = (values) => desk.send("results", { seats: bySeat(values, "net"), carry: values.carry, rake: values.rake });
  return [
    desk.isDealer && view.status === "open" && button("Record a result only", () => ask("A hand by its result", [netFields(), carry(), !desk.game.banked && moneyField("rake", "Rake", { required: false })], "Record", result)),
    view.last_hand && decision("Correct a paid hand", "corrections", () => [hand(), ...netFields()], corrected),
    decision("Record an outage", "gaps", () => [time("began", "From"), time("ended", "Until"), ...stacks()], gap),
  ];
}

export function openTableMenu() {
  const { view, play, isDealer } = desk;
  const [live, supervising] = [view.kind === "live", setting.role === "supervisor"];
  const direct = (label, route) => button(label, () => (closeDialogs(), oneAtATime(() => desk.send(route))));
  const signOn = () => ask("Sign a dealer on", [choiceField("dealer", "Dealer", setting.dealers, Number)], "Sign on", (body) => desk.send("sign-on", body));
  const decisions = [floorDecisions(), live && !play && amendments()].flat().filter(Boolean);
  show(
    view.name,
    el(
      ".menu",
      {},
      view.status === "open" ? direct("Pause", "pause") : direct("Open", "open"),
      view.status !== "closed" && !(live && view.seats.length) && direct("Close the table", "close"),
      isDealer && el("a.button", { href: "relief/" }, "Relief"),
      view.dealer && direct(isDealer ? "Sign off" : "Sign the dealer off", "sign-off"),
      supervising && live && button("Sign a dealer on", signOn),
      view.last_hand && el("a.button", { href: `/admin/disputes/open/?hand=${view.last_hand}` }, "Dispute a hand"),
      setting.links.map(([label, href]) => el("a.button", { href }, label)),
    ),
    decisions.length > 0 && [el("h3", {}, "Rulings and the record"), el("p.menu", {}, decisions)],
  );
}
