// Words the questions that need the players' consent, and draws the buttons that answer them.

import { button } from "./dom.js";
import { formatMoney } from "./money.js";

/**
 * Put a view's `question` into words: its `title`, its `meaning`, the labels to `agree` and to
 * `decline`, what `silence` leads to, and what the others wait for a seat `toSay`.
 */
export function questionWords({ kind, amount }) {
  switch (kind) {
    case "run_twice":
      return {
        title: "Run it twice?",
        meaning: "If all agree, the rest of the board is dealt twice, each for half the pot.",
        agree: "Run it twice",
        decline: "Run it once",
        silence: "it is run once",
        toSay: "whether to run it twice",
      };
    case "chop":
      return {
        title: "Chop the blinds?",
        meaning: "The small blind offers a chop: you both take back your blinds, with no rake.",
        agree: "Chop",
        decline: "Play the hand",
        silence: "the hand is played",
        toSay: "whether to chop the blinds",
      };
    default:
      return {
        title: "Play a bomb pot?",
        meaning: `Each who plays antes ${formatMoney(amount)}, and betting begins on the flop.`,
        agree: `Play, and ante ${formatMoney(amount)}`,
        decline: "Sit this one out",
        silence: "you sit it out, at no cost",
        toSay: "whether to play a bomb pot",
      };
  }
}

/** Draw a button for each answer. Neither is the default, so that no stray key gives consent. */
export function drawAnswerButtons(question, act) {
  const words = questionWords(question);
  return ["decline", "agree"].map((action) => button(words[action], () => act({ action })));
}
