// The questions that complete a report of an irregularity.
//
// A question is a function that draws itself. It is given the `hand`, the view's `offer` of this
// kind of report, and the `report` so far. It passes more of the report to `onAnswer`, or from a
// form of its own the whole report to `submit`.

import { UNKNOWN } from "../shared/cards.js";
import { showForm } from "../shared/dialogs.js";
import { button, el, range } from "../shared/dom.js";
import { amountField } from "../shared/forms.js";
import { humanize, pluralize } from "../shared/text.js";
import { currentBoard, findBySeat } from "../shared/view.js";
import { cardPicker, publicCards } from "./card-picker.js";
import { table } from "./table-client.js";

/** The questions for each kind of report, in order. */
export const QUESTIONS = {
  exposed: [askWhoseCard, askWhichCard],
  faced: [askWhichCard],
  count: [askWhose, askHowManyHeld],
  misdealt: [],
  duplicate: [],
  premature: [askWhichBoardCards],
  early: [askWhose, askWhichAction],
  miscount: [askHowManyDiscarded, askHowManyWanted],
  ask: [askWhose, askHowManyWanted],
};

/** Draw a question, with a button for each option's `label` that gives its `answer`. */
function drawOptions(question, options, onAnswer, extraButton) {
  const buttons = options.map(({ label, answer }) => button(label, () => onAnswer(answer)));
  return [el("h3", {}, question), el(".row", {}, buttons, extraButton)];
}

function seatOption(seat) {
  return { label: `Seat ${seat}`, answer: { seat } };
}

function askWhose({ offer, onAnswer }) {
  const options = offer.seats.map(seatOption);
  if (offer.bank) options.push({ label: "The bank", answer: { bank: true } });
  return drawOptions("Whose?", options, onAnswer);
}

/** Ask whose card it was, and whether it was one of the first two dealt, as that can matter. */
function askWhoseCard({ hand, offer, onAnswer }) {
  if (hand.bank) return askWhose({ offer, onAnswer });
  const firstTwoSeats = hand.players.slice(0, 2).map((player) => player.seat);
  const options = offer.seats.flatMap((seat) => {
    if (!firstTwoSeats.includes(seat)) return [seatOption(seat)];
    return [
      { label: `Seat ${seat}, first card`, answer: { seat, count: 1 } },
      { label: `Seat ${seat}, a later card`, answer: { seat, count: 2 } },
    ];
  });
  return drawOptions("Whose?", options, onAnswer);
}

function askWhichCard({ hand, onAnswer }) {
  return drawCardQuestion(hand, 1, onAnswer);
}

function askWhichBoardCards({ hand, onAnswer }) {
  const isFlop = currentBoard(hand).length === 0 && hand.game !== "criss-cross";
  return drawCardQuestion(hand, isFlop ? 3 : 1, onAnswer);
}

function drawCardQuestion(hand, wanted, onAnswer) {
  const onDone = (cards) => onAnswer({ cards: cards.join("") });
  const picker = cardPicker({ wanted, barred: publicCards(hand), pack: table.game.pack, onDone });
  const stopEarly = wanted > 1 && button("That is all", () => onDone(picker.picked));
  return [el(".prompt", {}, el("h3.grow", {}, "Which?"), picker.preview, stopEarly), picker.grid];
}

function askHowManyHeld({ hand, report, onAnswer }) {
  const owner = findBySeat(hand.players, report.seat) ?? hand.bank;
  const correct = owner.down.length + owner.up.length;
  const counts = range(Math.max(0, correct - 2), correct + 2).filter((count) => count !== correct);
  function drawCounts(question, { lifted }) {
    const options = counts.map((count) => ({
      label: pluralize(count, "card"),
      answer: { count, lifted },
    }));
    return drawOptions(question, options, onAnswer);
  }
  return [
    drawCounts("Still on the table, with", { lifted: false }),
    !hand.bank && drawCounts("Lifted, with", { lifted: true }),
  ];
}

function askWhichAction({ hand, report, onAnswer, submit }) {
  const highestBet = Math.max(...hand.players.map((player) => player.bet));
  const facesBet = findBySeat(hand.players, report.seat).bet < highestBet;
  const actions = ["fold", facesBet ? "call" : "check"];
  const options = actions.map((action) => ({ label: humanize(action), answer: { action } }));
  const raiseLabel = highestBet ? "Raise to" : "Bet";
  function askAmount() {
    const fields = [amountField("amount", raiseLabel)];
    const submitRaise = ({ amount }) => submit({ ...report, action: "raise", amount });
    showForm(`Seat ${report.seat}, out of turn`, fields, "Report", submitRaise);
  }
  return drawOptions("What did they do?", options, onAnswer, button(`${raiseLabel}…`, askAmount));
}

function askHowManyDiscarded({ hand, offer, onAnswer }) {
  const [seat] = offer.seats;
  const held = findBySeat(hand.players, seat).down.length;
  const options = range(1, held).map((count) => ({
    label: String(count),
    answer: { seat, cards: UNKNOWN.repeat(count) },
  }));
  return drawOptions(`Seat ${seat} discarded`, options, onAnswer);
}

function askHowManyWanted({ onAnswer }) {
  const options = range(0, 5).map((count) => ({ label: String(count), answer: { count } }));
  return drawOptions("And asks for", options, onAnswer);
}
