// Draws the kiosk's action panel on the player's own turn.

import { drawActionButtons, drawAmountForms } from "../shared/action-buttons.js";
import { compareCards, drawCard, drawCards, UNKNOWN } from "../shared/cards.js";
import { drawClock } from "../shared/clock.js";
import { button, el, promptRow, range, setChildren } from "../shared/dom.js";
import { checkboxField } from "../shared/forms.js";
import { formatMoney } from "../shared/money.js";
import { drawAnswerButtons, questionWords } from "../shared/questions.js";
import { describeSideBetWin, humanize, pluralize } from "../shared/text.js";
import { anteOf, findBySeat, offersAction } from "../shared/view.js";
import { kiosk } from "./session.js";

// Thirteen cards are chosen from the back row forward, as people set them, and sent front first.
const ROWS = [
  { label: "Back", start: 0, end: 5 },
  { label: "Middle", start: 5, end: 10 },
  { label: "Front", start: 10, end: 13 },
];

/** Draw the controls for the player's turn. They call `act(body)` to take an action. */
export function drawTurn(view, turn, act) {
  if (view.question) return drawQuestion(view, turn, act);
  const labels = { chop: "Offer a chop" };
  const controls = {
    act,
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
    };
    if (held.includes(UNKNOWN)) return drawCardCounts(task, controls);
    return drawCardChooser(task, held.toSorted(compareCards), controls);
  }

  const firstAction = turn.actions[0].action;
  if (firstAction === "ante") return drawAnteTurn(view, turn, controls);
  const title = firstAction === "choose_game" ? "Choose the next game" : "Your turn";
  return [
    promptRow(title, controls.clock),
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

function drawAnteTurn(view, turn, { act, buttons, clock }) {
  const sideBet =
    view.side_bet && checkboxField("side_bet", `Side bet of ${formatMoney(view.side_bet.stake)}`);
  const placeAnte = (body) => act({ ...body, side_bet: sideBet?.read() });
  return [
    promptRow("Place your ante", sideBet?.node, buttons, clock),
    drawAmountForms(view, turn, placeAnte, { initial: anteOf(view.hand, turn.seat) }),
    drawLastResult(view),
  ];
}

/** Draw how the player's last banked round ended, since the next ante is asked for at once. */
function drawLastResult(view) {
  const pot = view.hand?.result?.pots.find(({ seats }) => seats.includes(view.your_seat));
  if (!pot) return null;
  const sideBetWins = (view.side_bet?.hits ?? []).map(describeSideBetWin);
  return [pot.explanation, ...sideBetWins].map((line) => el("p", {}, line));
}

/** Ask only how many cards, where the service does not know which ones the player holds. */
function drawCardCounts({ action, wanted, anyNumber }, { act, buttons, clock }) {
  const counts = range(anyNumber ? 1 : wanted, wanted).map((count) =>
    button(`${humanize(action)} ${count}`, () => act({ action, cards: UNKNOWN.repeat(count) })),
  );
  return [promptRow("Your turn", clock), el(".row.moves", {}, buttons, counts)];
}

/** Let the player tap `wanted` of the `held` cards, or with `anyNumber` up to that many. */
function drawCardChooser(task, held, { act, buttons, clock }) {
  const { action, wanted, anyNumber } = task;
  const container = el("div");
  const inRows = wanted === 13;
  let tapped = [];

  function toggle(card) {
    if (tapped.includes(card)) tapped = tapped.filter((other) => other !== card);
    else if (tapped.length < wanted) tapped.push(card);
    redraw();
  }

  /** List the tapped cards. Once the back and middle rows are full, the rest make the front. */
  function chosenCards() {
    if (!inRows || tapped.length !== 10) return tapped;
    return [...tapped, ...held.filter((card) => !tapped.includes(card))];
  }

  function submit() {
    const chosen = chosenCards();
    const cards = inRows
      ? ROWS.toReversed().flatMap(({ start, end }) => chosen.slice(start, end))
      : chosen;
    act({ action, cards: cards.join("") });
  }

  function drawHeldCard(card) {
    return drawCard(card, "button", {
      type: "button",
      "aria-pressed": String(tapped.includes(card)),
      onclick: () => toggle(card),
    });
  }

  function redraw() {
    const chosen = chosenCards();
    const ready = anyNumber ? chosen.length > 0 : chosen.length === wanted;
    const submitButton = button(humanize(action), submit, "primary", { disabled: !ready });
    const rows = inRows ? ROWS : [{ label: "", start: 0, end: wanted }];
    setChildren(
      container,
      promptRow(chooserTitle(task), clock, buttons, submitButton),
      el("p.held", {}, held.map(drawHeldCard)),
      action === "set" &&
        el(
          "p.row",
          {},
          rows.map((row) => drawSlots(row, chosen)),
        ),
    );
  }

  redraw();
  return container;
}

function chooserTitle({ action, wanted, anyNumber }) {
  switch (action) {
    case "discard":
      return anyNumber ? "Tap the cards to discard" : `Discard ${pluralize(wanted, "card")}`;
    case "pass":
      return `Pass ${pluralize(wanted, "card")} to the left`;
    case "set":
      if (wanted === 13) return "Tap your back five, then your middle five";
      return `Tap ${wanted} cards, in the order that you will turn them`;
    default:
      return "";
  }
}

/** Draw a row's chosen cards, and an empty slot for each that is still to choose. */
function drawSlots({ label, start, end }, chosen) {
  const cards = range(start, end - 1).map((index) => chosen[index]);
  return el("span.slots", {}, label, drawCards(cards));
}
