// Draws the dealer's turn: entering the cards that are dealt face up, or that somebody shows.
//
// A choice that deals has `faces`, a letter for each card: "d" for down, "u" for up. A choice that
// shows has `cards`, their number.

import { formatCards, knownCards, UNKNOWN, withSuitSymbols } from "../shared/cards.js";
import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { capitalize } from "../shared/text.js";
import { findBySeat, hasEvent } from "../shared/view.js";
import { drawCardLine } from "./card-line.js";
import { cardPicker, publicCards } from "./card-picker.js";
import {
  dealDownCards,
  dealsOwed,
  extraCardsDue,
  findDealerTurn,
  runDealerCommand,
  sendAction,
} from "./dealer-commands.js";
import { config, table } from "./table-client.js";

/** Draw the controls for the dealer's turn. With `onBack`, a Back button calls it. */
export function drawCardEntry(turn, onBack) {
  if (extraCardsDue().length > 0) return drawExtraCards(extraCardsDue());
  const choices = turn.actions.filter(needsCardsNamed);
  const downCardsButton =
    offers(turn, "deal_unseen") &&
    button(
      "Down cards are dealt",
      () => runDealerCommand(dealDownCards),
      choices.length > 0 ? "" : "primary",
    );
  const mustDeal = dealsOwed(turn).length > 0;
  if (choices.length === 0 || (mustDeal && !isDeal(choices[0]))) {
    const ruling = table.currentHand.rulings.at(-1);
    return [
      promptRow("Deal"),
      ruling && el("p.note", {}, withSuitSymbols(ruling.instruction)),
      el(".row.moves", {}, downCardsButton),
    ];
  }

  const container = el("div");
  function drawChoice(choice) {
    const { title, wanted, submit } = isDeal(choice) ? dealTask(choice) : showTask(choice);
    async function onDone(cards) {
      await runDealerCommand(() => submit(cards));
      // If the panel is still there, the cards were refused, so they are asked for again.
      if (container.isConnected) drawChoice(choice);
    }
    const picker = cardPicker({
      wanted,
      barred: barredCards(choice),
      pack: table.game.pack,
      onDone,
    });
    const hasAlternative = choices.some(
      (other) => other !== choice && isDeal(other) === isDeal(choice),
    );
    const next = choices[(choices.indexOf(choice) + 1) % choices.length];
    const buttons = [
      choice.action !== "prove" && drawCardLine(choice, choices),
      drawOtherAnswers(turn, choice, picker),
      offers(turn, "run_twice") && button("Run it twice", runItTwice),
      hasAlternative &&
        button(`${capitalize(ownerName(next))} first`, () => drawChoice(next), "quiet"),
      isDeal(choice) && downCardsButton,
      onBack && button("Back", onBack, "quiet"),
    ];
    setChildren(container, promptRow(title, picker.preview, buttons), picker.grid);
  }
  drawChoice(choices[0]);
  return container;
}

/** Tell the dealer to deal the cards that up cards have earned, as a four does in Baseball. */
function drawExtraCards(extraCards) {
  const orders = extraCards.map(({ seat, earned_by }) =>
    el(
      "p.note",
      {},
      `Deal seat ${seat} an extra card, face down, for ${formatCards([earned_by])}.`,
    ),
  );
  const title = extraCards.length > 1 ? "Extra cards" : "Extra card";
  const dealt = button(`${title} dealt`, () => runDealerCommand(dealDownCards), "primary");
  return [promptRow(title, dealt), orders];
}

function isDeal(choice) {
  return Boolean(choice.faces);
}

function needsCardsNamed(choice) {
  return isDeal(choice) ? choice.faces.includes("u") : choice.cards > 0;
}

function offers(turn, action, seat = null) {
  return turn.actions.some((choice) => choice.action === action && choice.seat === seat);
}

/** Name whose cards a choice is about. */
function ownerName({ action, seat }) {
  if (seat) return `seat ${seat}`;
  return action.endsWith("bank") ? "the bank" : "the board";
}

/** Take a choice of the dealer's turn. `fields` add to the request, or override it. */
function sendChoice({ action, seat }, fields) {
  return sendAction(findDealerTurn(), { action, seat: seat ?? undefined, ...fields });
}

function runItTwice() {
  return runDealerCommand(() => sendChoice({ action: "run_twice" }));
}

/** List the cards that cannot be picked. A player may prove openers with their own up cards. */
function barredCards({ action, seat }) {
  const hand = table.currentHand;
  const cards = publicCards(hand, seat);
  if (action !== "prove") return cards;
  const player = findBySeat(hand.players, seat);
  return cards.filter((card) => !player.up.includes(card));
}

/** Draw the buttons that settle a choice without picking all of its cards. */
function drawOtherAnswers(turn, choice, picker) {
  const send = (fields) => runDealerCommand(() => sendChoice(choice, fields));
  const sendPicked = () => send({ cards: picker.picked.join("") || undefined });
  return [
    offers(turn, "muck", choice.seat) && button("Muck", () => send({ action: "muck" }), "danger"),
    choice.action === "prove" && button("That is all", sendPicked),
    shoeKnowsCards(choice) && button("As the shoe read", () => send({})),
  ];
}

/** Whether the shoe can say what is shown. It does not know which cards a seat gave up. */
function shoeKnowsCards({ action, seat }) {
  const hand = table.currentHand;
  const gaveUpCards = hand.events.some(
    (event) => event.seat === seat && ["discard", "pass"].includes(event.kind),
  );
  return config.has_shoe && action.startsWith("show") && !hand.result && !gaveUpCards;
}

/** Return a deal's `title`, how many cards are `wanted`, and the function to `submit` them. */
function dealTask(choice) {
  const faces = [...choice.faces.replace(/^d+/, "")]; // `dealDownCards` enters the leading ones.
  const wanted = faces.filter((face) => face === "u").length;
  const noun = wanted > 1 ? "cards" : "card";
  const title =
    choice.action === "deal_board" ? `Deal ${boardName()}` : `Up ${noun} of ${ownerName(choice)}`;
  async function submit(upCards) {
    const follows = await dealDownCards();
    const cards = faces.map((face) => (face === "u" ? upCards.shift() : UNKNOWN));
    await sendChoice(choice, { cards: cards.join(""), follows });
  }
  return { title, wanted, submit };
}

function boardName() {
  const hand = table.currentHand;
  if (!hand.run_twice) return "the board";
  return hasEvent(hand, "second_board") ? "the second board" : "the first board";
}

/** Return the same as `dealTask`, for a show. Cards that are already face up are not asked for. */
function showTask(choice) {
  const alreadyUp = choice.action.startsWith("show") ? knownCards(upCardsOf(choice)) : [];
  return {
    title: `${capitalize(ownerName(choice))} ${showVerb(choice)}`,
    wanted: choice.cards - alreadyUp.length,
    submit: (cards) => sendChoice(choice, { cards: [...alreadyUp, ...cards].join("") }),
  };
}

function upCardsOf({ action, seat }) {
  const hand = table.currentHand;
  const player = findBySeat(hand.players, seat);
  if (player) return player.up;
  return action === "show_bank" ? hand.bank.up : hand.board;
}

function showVerb({ action, cards }) {
  if (action === "turn_up") return "turns";
  if (action === "prove") return "shows openers";
  return cards === 13 ? "shows, front to back" : "shows";
}
