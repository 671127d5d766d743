// Draws the kiosk's action panel on the player's own turn.

import { drawActionButtons, drawAmountForms } from "../shared/action-buttons.js";
import { formatAmount } from "../shared/amounts.js";
import { compareCards, UNKNOWN } from "../shared/cards.js";
import { drawClock } from "../shared/clock.js";
import { button, el, promptRow, range } from "../shared/dom.js";
import { checkboxField } from "../shared/forms.js";
import { drawAnswerButtons, questionWords } from "../shared/questions.js";
import { describeSideBetWin, humanize } from "../shared/text.js";
import { anteOf, findBySeat, markOwn, offersAction } from "../shared/view.js";
import { drawCardChooser } from "./card-chooser.js";
import { explainTurn } from "./explanations.js";
import { kiosk } from "./session.js";
import { sideStakeRows } from "./side-stakes.js";

/** Draw the controls for the player's turn. They call `act(body)` to take an action. */
export function drawTurn(view, turn, act) {
  if (view.question) return drawQuestion(view, turn, act);
  const labels = { chop: "Offer a chop" };
  const { title, lines } = explainTurn(view, turn);
  const controls = {
    act,
    title,
    explanation: lines.length > 0 && el("p.meaning", {}, lines.join(" ")),
    buttons: drawActionButtons(view, turn, act, { games: kiosk.games, labels }),
    clock: drawClock(turn, view.clock_seconds),
  };
  const cardChoice = turn.actions.find((choice) => choice.cards);
  if (cardChoice) {
    const held = findBySeat(view.hand.players, turn.seat).down;
    const task = {
      action: cardChoice.action,
      wanted: cardChoice.cards,
      anyNumber: offersAction(turn, "stand_pat"),
      decision: view.decision,
    };
    if (held.includes(UNKNOWN)) return drawCardCounts(task, controls);
    return drawCardChooser(task, held.toSorted(compareCards), controls);
  }

  const firstAction = turn.actions[0].action;
  if (firstAction === "ante") return drawAnteTurn(view, turn, controls);
  return [
    promptRow(title, controls.clock),
    controls.explanation,
    view.chop_declined && el("p.note.brief", {}, "The big blind did not agree to chop. Play on."),
    el(".row.moves", {}, controls.buttons),
    drawAmountForms(view, turn, act),
  ];
}

/** Draw a question that needs the player's consent, with its clock and what silence means. */
function drawQuestion({ question, clock_seconds }, turn, act) {
  const { title, meaning, silence } = questionWords(question);
  return [
    promptRow(title, drawClock(turn, clock_seconds)),
    el("p", {}, meaning),
    el(".row.moves", {}, drawAnswerButtons(question, act)),
    turn.deadline && el("p.soft", {}, `If you do not answer in time, ${silence}.`),
  ];
}

function drawAnteTurn(view, turn, { act, title, explanation, buttons, clock }) {
  const sideBet =
    view.side_bet && checkboxField("side_bet", `Side bet of ${formatAmount(view.side_bet.stake)}`);
  const sideStakes = sideStakeRows(view);
  const placeAnte = (body) =>
    act({ ...body, side_bet: sideBet?.read(), side_stakes: sideStakes.read() });
  const initial = anteOf(view.hand, turn.seat);
  const [anteForm] = drawAmountForms(view, turn, placeAnte, { initial });
  const anteLabel = sideStakes.nodes.length > 0 ? [el("b", {}, "Your ante")] : [];
  anteForm.prepend(...sideStakes.nodes, ...anteLabel); // The keys serve only a form's fields.
  return [
    promptRow(title, sideBet?.node, buttons, clock),
    explanation,
    anteForm,
    drawLastResult(view),
  ];
}

/** Draw how the player's last banked round ended, since the next ante is asked for at once. */
function drawLastResult(view) {
  const pot = view.hand?.result?.pots.find(({ seats }) => seats.includes(view.hand.your_seat));
  if (!pot) return null;
  const sideBetWins = markOwn(view.side_bet?.hits ?? [], view.hand).map(describeSideBetWin);
  return [pot.your_explanation, ...sideBetWins].map((line) => el("p", {}, line));
}

/** Ask only how many cards, where the service does not know which ones the player holds. */
function drawCardCounts({ action, wanted, anyNumber }, { act, buttons, clock }) {
  const counts = range(anyNumber ? 1 : wanted, wanted).map((count) =>
    button(`${humanize(action)} ${count}`, () => act({ action, cards: UNKNOWN.repeat(count) })),
  );
  return [promptRow("Your turn", clock), el(".row.moves", {}, buttons, counts)];
}
