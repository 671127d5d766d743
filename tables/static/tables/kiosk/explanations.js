// Tells a player who is new to a game what their turn asks, and what each answer costs.
//
// The figures come from the view's `decision` and the turn's actions. No rule is worked out here.

import { formatAmount } from "../shared/amounts.js";
import { formatCards, nameRanks } from "../shared/cards.js";
import { capitalize, pluralize } from "../shared/text.js";
import { findBySeat, offersAction, wordFor } from "../shared/view.js";

const BORROWING =
  "Borrow moves money from your account to your stack. Bet with it, and you must cover later bets.";

// For each kind of decision, a function that gives its `title` and the `lines` that explain it.
const WORDS = {
  bet: ({ hand }) => ({
    lines: [describeCross(hand), describeWildCards(hand), describeUnseenCards(hand)],
  }),
  bring_in: ({ cost }) => ({
    lines: [`Your up card starts the betting: bring in for ${cost("bring_in")}, or bet in full.`],
  }),
  come_in: ({ decision, turn, cost, putIn }) => ({
    lines: [
      offersAction(turn, "call") && `Call to stay in for the draw: it costs ${cost("call")}.`,
      offersAction(turn, "make_jack") &&
        `Making it a jack ends this hand unplayed, and you take back your ${putIn}. The next is ` +
          `a jack pot: all ante ${formatAmount(decision.jack_ante)}, and it takes a high pair to bet.`,
    ],
  }),
  open: ({ decision, turn, pot }) => ({
    lines: [
      `It takes a pair of ${decision.openers} or better to make the first bet.`,
      offersAction(turn, "bet") ? "You may bet." : "You cannot bet yet.",
      `A check is free, and keeps you in. If all check, the ${pot} is carried to the next deal.`,
    ],
  }),
  draw: ({ turn, count }) =>
    offersAction(turn, "stand_pat")
      ? {
          title: "Tap the cards to discard",
          lines: ["You get a new card for each, at no cost. Stand pat to keep them all."],
        }
      : { title: `Discard ${count}`, lines: ["You hold too many, so you get none in return."] },
  call_the_bank: ({ hand, decision, turn, cost, putIn }) => ({
    lines: [
      decision.holding && `You have ${decision.holding}.`,
      offersAction(turn, "call") &&
        `${capitalize(wordFor(hand, "call"))} to face the bank for ${cost("call")} more.`,
      describeSureWins(decision),
      `${capitalize(wordFor(hand, "surrender"))}, and you lose the ${putIn} that you have put in.`,
    ],
  }),
  match: ({ decision, turn, cost, pot, putIn }) => ({
    title: "Match the pot, or drop?",
    lines: [
      `Your ${formatCards([decision.card])} is wild, but it came face up, so it must be paid for.`,
      offersAction(turn, "match")
        ? `Match, and you add ${cost("match")} to the pot of ${pot} and play on.`
        : "Your stack does not cover the match.",
      `Drop, and you are out, and lose the ${putIn} that you have put in.`,
    ],
  }),
  declare: ({ decision, pot }) => ({
    title: "In or out?",
    lines: [
      `All choose in secret. The best hand that is in wins the pot of ${pot}: a pair is best,`,
      `then high cards. If you are in and lose, you pay ${formatAmount(decision.at_risk)} into the`,
      "next pot. Out costs nothing more, and is chosen for you if time runs out.",
    ],
  }),
  pass: ({ decision, count }) => ({
    title: `Pass ${count} to the left`,
    lines: [
      `Tap the ${count} that you want least, for seat ${decision.to_seat}.`,
      `You get as many from seat ${decision.from_seat}. It costs nothing.`,
      "If time runs out, your lowest go.",
    ],
  }),
  roll: ({ count }) => ({
    title: `Tap ${count}, in the order that you will turn them`,
    lines: [
      "They are your hand, and the rest are thrown away. All then turn up one card at a time,",
      "and bet between cards. Choosing costs nothing.",
    ],
  }),
  rows: ({ decision }) => ({
    title: "Tap your back five, then your middle five",
    lines: [
      "The back must be your best row, and the front your weakest. Each row that beats another",
      `player's wins a point, worth ${formatAmount(decision.point)}.`,
    ],
  }),
};

/** Return the `title` of the player's turn, and the `lines` that explain it. */
export function explainTurn(view, turn) {
  if (offersAction(turn, "choose_game")) {
    return {
      title: "Choose the next game",
      lines: ["You have the button, so all play your choice."],
    };
  }
  if (offersAction(turn, "ante")) {
    const line =
      "The ante buys your cards. Once you see them, you pay more to play on, or give it up.";
    const sideBets = view.side_bet_offers.map(
      ({ title }) => `${title} is optional, and pays on your own cards.`,
    );
    return { title: "Place your ante", lines: [line, ...sideBets] };
  }
  const { hand, decision } = view;
  const { title = "Your turn", lines } = WORDS[decision?.kind ?? "bet"]({
    hand,
    decision,
    turn,
    pot: formatAmount(hand.pot),
    putIn: formatAmount(findBySeat(hand.players, turn.seat).put_in),
    count: pluralize(turn.actions.find((choice) => choice.cards)?.cards, "card"),
    cost: (name) => formatAmount(turn.actions.find(({ action }) => action === name).least),
  });
  return { title, lines: [...lines, offersAction(turn, "borrow") && BORROWING].filter(Boolean) };
}

function describeSureWins({ sure_wins }) {
  if (sure_wins.length === 0) return null;
  const wins = sure_wins.map(({ label, amount }) => `${label} pays ${formatAmount(amount)}`);
  return `Then, whatever the bank holds, ${wins.join(" and ")}.`;
}

function describeWildCards({ wild_ranks }) {
  if (wild_ranks.length === 0) return null;
  return `${capitalize(nameRanks(wild_ranks))} are wild (★): each counts as the card you need most.`;
}

function describeUnseenCards({ players, your_seat }) {
  const { down, up } = findBySeat(players, your_seat);
  return down.length > 0 && up.length > 0 ? "Only you see the cards with a red bar." : null;
}

function describeCross({ board_places, wild_ranks }) {
  if (board_places.length === 0) return null;
  const use = "You play your own cards with the cross's row or its column.";
  return wild_ranks.length > 0
    ? use
    : `${use} The middle card is turned last, and its rank is wild.`;
}
