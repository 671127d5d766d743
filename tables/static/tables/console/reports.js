// Reporting an irregularity: one tap for what happened, and at most two for where and which.

import { UNKNOWN, withPips } from "../shared/cards.js";
import { oneAtATime } from "../shared/connection.js";
import { ask, checkField, closeDialogs, moneyField, show } from "../shared/dialogs.js";
import { button, el, fill, range } from "../shared/dom.js";
import { count } from "../shared/words.js";
import { desk } from "./desk.js";
import { undo } from "./entries.js";
import { picker, publicCards } from "./picker.js";

const LABELS = {
  exposed: "Card exposed", faced: "Card face up in the pack", count: "Wrong card count", misdealt: "Misdealt",
  duplicate: "Duplicate card", premature: "Board too soon", early: "Out of turn", miscount: "Wrong draw", ask: "Draw corrected",
};

export function reportButtons() {
  return desk.view.reports.map((offer) => button(LABELS[offer.kind], () => begin(offer), "", { title: offer.meaning }));
}

function begin(offer) {
  const hand = desk.play;
  const [body, preview] = [el(""), checkField("preview", "Show me the ruling before it is made")];
  const problem = el("p.note.bad", { role: "alert", hidden: true });
  const failed = (error) => Object.assign(problem, { textContent: withPips(error.message), hidden: false });
  show(offer.meaning, problem, body, preview.node);

  /** A step is a question, and gives more of the report to `next`, or from a form the whole of it to `finish`. */
  function walk(steps, report) {
    const [step, ...rest] = steps;
    if (step) return fill(body, step(hand, report, (more) => walk(rest, { ...report, ...more }), offer, finish));
    const retry = (error) => (failed(error), STEPS[offer.kind].length && walk(STEPS[offer.kind], first));
    return oneAtATime(() => finish(report), retry);
  }
  const finish = (report) => (preview.read() || !STEPS[offer.kind].length ? foresee(report) : make(report));
  const first = { hand: hand.number, kind: offer.kind };
  walk(STEPS[offer.kind], first);
}

const drawRuling = (ruling) => [
  el("p.note", { role: "status" }, el("b", {}, withPips(ruling.instruction))),
  el("p.soft", {}, `The ${ruling.rulebook} rules: ${ruling.rule}`),
];

async function foresee(report) {
  const ruling = await desk.query("reports/preview", report);
  show("The ruling would be", drawRuling(ruling), button("Make this ruling", () => oneAtATime(() => make(report)), "primary"));
}

async function make(report) {
  await desk.send("reports", report);
  const slip = button("That was a slip", () => (closeDialogs(), undo()), "quiet");
  show("The ruling", drawRuling(desk.play.rulings.at(-1)), el(".row", {}, button("Done", closeDialogs, "primary"), slip));
}

const question = (text, options, next) => [el("h3", {}, text), el(".row", {}, options.map(([label, more]) => button(label, () => next(more))))];

function whose(hand, report, next, offer) {
  const options = offer.seats.map((seat) => [`Seat ${seat}`, { seat }]);
  return question("Whose?", offer.bank ? [...options, ["The bank", { bank: true }]] : options, next);
}

/** It can matter whether the card was one of the first two off the pack. */
function whoseCard(hand, report, next, offer) {
  if (hand.bank) return whose(hand, report, next, offer);
  const leading = hand.players.slice(0, 2).map((player) => player.seat);
  const options = offer.seats.flatMap((seat) =>
    leading.includes(seat)
      ? [[`Seat ${seat}, first card`, { seat, count: 1 }], [`Seat ${seat}, a later card`, { seat, count: 2 }]]
      : [[`Seat ${seat}`, { seat }]],
  );
  return question("Whose?", options, next);
}

const whichCards = (wantedIn) => (hand, report, next) => {
  const [wanted, onDone] = [wantedIn(hand), (cards) => next({ cards: cards.join("") })];
  const { picked, shown, grid } = picker({ wanted, barred: publicCards(hand), pack: desk.game.pack, onDone });
  return [el(".prompt", {}, el("h3.grow", {}, "Which?"), shown, wanted > 1 && button("That is all", () => onDone(picked))), grid];
};

function howManyHeld(hand, report, next) {
  const holder = hand.players.find((player) => player.seat === report.seat) ?? hand.bank;
  const right = holder.down.length + holder.up.length;
  const wrong = range(Math.max(0, right - 2), right + 2).filter((number) => number !== right);
  const options = (lifted) => wrong.map((number) => [count(number, "card"), { count: number, lifted }]);
  return [question("Still on the table, with", options(false), next), !hand.bank && question("Lifted, with", options(true), next)];
}

function whatAction(hand, report, next, offer, finish) {
  const price = Math.max(...hand.players.map((player) => player.bet));
  const stays = hand.players.find((player) => player.seat === report.seat).bet < price ? "Call" : "Check";
  const sized = price ? "Raise to" : "Bet";
  const amount = () =>
    ask(`Seat ${report.seat}, out of turn`, [moneyField("amount", sized)], "Report", (more) => finish({ ...report, action: "raise", ...more }));
  const [heading, row] = question("What did they do?", ["Fold", stays].map((label) => [label, { action: label.toLowerCase() }]), next);
  row.append(button(`${sized}…`, amount));
  return [heading, row];
}

function howManyDiscarded(hand, report, next, { seats: [seat] }) {
  const held = hand.players.find((player) => player.seat === seat).down.length;
  return question(`Seat ${seat} discarded`, range(1, held).map((n) => [String(n), { seat, cards: UNKNOWN.repeat(n) }]), next);
}

const howManyAsked = (hand, report, next) => question("And asks for", range(0, 5).map((n) => [String(n), { count: n }]), next);
const oneCard = whichCards(() => 1);

const STEPS = {
  exposed: [whoseCard, oneCard],
  faced: [oneCard],
  count: [whose, howManyHeld],
  misdealt: [],
  duplicate: [],
  premature: [whichCards((hand) => (hand.board.length || hand.game === "criss-cross" ? 1 : 3))],
  early: [whose, whatAction],
  miscount: [howManyDiscarded, howManyAsked],
  ask: [whose, howManyAsked],
};
