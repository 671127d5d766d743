// "Check this hand": the dialog that checks a hand's receipt, and shows the cards that it proves.

import { drawCards, formatCards } from "../shared/cards.js";
import { showDialog } from "../shared/dialogs.js";
import { button, el, setChildren, sleep } from "../shared/dom.js";
import { sentFor } from "./randomness.js";
import { BrokenReceipt, checkReceipt } from "./receipt-check.js";
import { api } from "./session.js";

const RETRY_MS = 1000;
const MOST_TRIES = 30;

/**
 * Open the dialog that checks one of the player's finished hands at an electronic table. It returns
 * at once, and tells of its own failures, so that waiting for the receipt holds up no other command.
 */
export function showReceipt(handNumber) {
  const outcome = el("div", { role: "status" }, el("p", {}, "Checking. It takes a few seconds…"));
  const dialog = showDialog(`Check hand ${handNumber}`, outcome);
  drawOutcome(handNumber, dialog).then((drawn) => setChildren(outcome, drawn));
}

async function drawOutcome(handNumber, dialog) {
  if (!crypto.subtle) {
    const reason =
      "This kiosk cannot check a hand, because it is not on a secure (https) connection. " +
      "That says nothing about the hand itself.";
    return [el("p.note", {}, reason), drawTakeAway(handNumber)];
  }
  try {
    const receipt = await fetchReceipt(handNumber, dialog);
    if (receipt.hand !== handNumber) throw new BrokenReceipt("The receipt is for another hand.");
    const proved = await checkReceipt(receipt);
    return [drawProved(proved), drawTakeAway(handNumber)];
  } catch (error) {
    if (error instanceof BrokenReceipt) return drawFailure(error, handNumber);
    const again = button("Try again", () => showReceipt(handNumber));
    return [el("p.note", {}, error.message), error.code !== "no_receipt" && again];
  }
}

/** Fetch a receipt. While the dialog is open, wait for the hand's record to be signed. */
async function fetchReceipt(handNumber, dialog) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await api.get(`hands/${handNumber}/receipt/`);
    } catch (error) {
      if (error.code !== "receipt_not_ready" || tries === MOST_TRIES) throw error;
      await sleep(RETRY_MS);
      if (!dialog.open) throw error;
    }
  }
}

function drawFailure(error, handNumber) {
  return [
    el("p.note.bad", {}, el("b", {}, "This hand fails the check. "), error.message),
    el("p", {}, "Tell a supervisor, and dispute the hand under Past hands."),
    drawTakeAway(handNumber),
  ];
}

function drawProved(proved) {
  const rows = Object.entries(proved.cards).map(([name, cards]) =>
    el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, drawCards(cards, "wrapped"))),
  );
  const passed = "Each card below was fixed before it was dealt, and came from its right place.";
  const unproved =
    `Not checked: ${formatCards(proved.unproved)}. ` +
    "They were passed on from a hand that was never shown, and that hand stays private.";
  const unsigned = "This kiosk's browser is too old to check the casino's signature.";
  const withdrawn =
    "The table gave up an earlier shuffle for this hand, and made a new one. " +
    "That should happen only after a breakdown, so ask a supervisor why.";
  const forTheAuditor =
    "Only an auditor can check that the whole pack came from that shuffle, " +
    "as doing so shows everybody's cards.";
  return [
    el("p.note.good", {}, el("b", {}, "This hand passes the check. "), passed),
    el("table", {}, el("tbody", {}, rows)),
    el("p", {}, "These should be the cards that you saw. If they are not, tell a supervisor."),
    proved.unproved.length > 0 && el("p", {}, unproved),
    proved.withdraws && el("p.note", {}, withdrawn),
    !proved.isSigned && el("p.note", {}, unsigned),
    el("p", {}, `${describeRandomness(proved)} ${forTheAuditor}`),
  ];
}

/** Say what the player added to the shuffle. Throw if that is not what this kiosk sent. */
function describeRandomness({ commitment, randomness }) {
  const locked = "The table locked in its part of the shuffle first.";
  const sent = sentFor(commitment);
  if (sent && randomness.includes(sent.randomness)) {
    return `${locked} This kiosk then added randomness for you, and the receipt has it unchanged.`;
  }
  if (sent?.accepted) {
    throw new BrokenReceipt("The randomness that this kiosk added for you is not in the receipt.");
  }
  if (randomness.length > 0) {
    return `${locked} Randomness was then added for you, but this kiosk has no copy to compare.`;
  }
  return `${locked} You added no randomness to this hand. It may have been dealt too soon.`;
}

function drawTakeAway(handNumber) {
  const advice = `To check it on your own computer, ask staff for your receipt for hand ${handNumber}.`;
  return el("p.soft", {}, advice);
}
