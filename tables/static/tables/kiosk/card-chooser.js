// Lets the player choose cards by tapping them: to discard, to pass, or to set in order.

import { drawCard, drawCards } from "../shared/cards.js";
import { button, el, promptRow, range, setChildren } from "../shared/dom.js";
import { humanize } from "../shared/text.js";
import { showError } from "../shared/toast.js";
import { backFirst, drawFoulWarning, drawRows, drawUnfinishedRows, frontFirst } from "./rows.js";
import { api } from "./session.js";

// Once the back and middle rows are chosen, the rest make the front.
const BACK_AND_MIDDLE = 10;

/** Let the player tap `wanted` of the `held` cards, or with `anyNumber` up to that many. */
export function drawCardChooser(task, held, { act, title, explanation, buttons, clock }) {
  const { action, wanted, anyNumber, decision } = task;
  const inRows = decision?.kind === "rows";
  const mostTaps = inRows ? BACK_AND_MIDDLE : wanted;
  const container = el("div");
  let tapped = [];
  /** What the service says of the rows as they are now chosen, once it has answered. */
  let preview = null;

  const isFull = () => tapped.length === mostTaps;

  /** List the cards to send, in the API's order. */
  function chosenCards() {
    if (!inRows) return tapped;
    return frontFirst([...tapped, ...held.filter((card) => !tapped.includes(card))]);
  }

  function choose(cards) {
    tapped = cards;
    preview = null;
    redraw();
    if (inRows && isFull()) fetchPreview().catch(showError);
  }

  async function fetchPreview() {
    const asked = tapped;
    const rows = await api.post("rows/preview/", { cards: chosenCards() });
    if (tapped !== asked) return;
    preview = rows;
    redraw();
  }

  function toggle(card) {
    if (tapped.includes(card)) choose(tapped.filter((other) => other !== card));
    else if (!isFull()) choose([...tapped, card]);
  }

  function suggest() {
    const cards = decision.default_cards;
    choose(inRows ? backFirst(cards).slice(0, BACK_AND_MIDDLE) : cards);
  }

  function drawHeldCard(card) {
    return drawCard(card, "button", {
      type: "button",
      "aria-pressed": String(tapped.includes(card)),
      onclick: () => toggle(card),
    });
  }

  function drawSubmit() {
    const submit = () => act({ action, cards: chosenCards() });
    if (preview?.foul) return button("Set it foul", submit, "danger");
    let ready = anyNumber ? tapped.length > 0 : isFull();
    if (inRows) ready = preview !== null;
    return button(humanize(action), submit, "primary", { disabled: !ready });
  }

  function drawOrder() {
    if (inRows) return preview ? drawRows(preview) : drawUnfinishedRows(tapped);
    const slots = range(0, wanted - 1).map((index) => tapped[index]);
    return el("p.slots", {}, "Turned first", drawCards(slots), "Turned last");
  }

  function redraw() {
    const isSet = action === "set";
    const suggestion = isSet && decision?.default_cards.length > 0 && button("Suggest", suggest);
    setChildren(
      container,
      promptRow(title, clock, buttons, suggestion, drawSubmit()),
      preview?.foul ? drawFoulWarning(preview, decision) : explanation,
      el("p.held", {}, held.map(drawHeldCard)),
      isSet && drawOrder(),
    );
  }

  redraw();
  return container;
}
