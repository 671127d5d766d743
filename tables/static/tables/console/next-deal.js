// Draws the dealer's action panel between hands: the next deal, with its antes or choice of game.

import { checkAmount, formatAmount } from "../shared/amounts.js";
import { runCommand } from "../shared/commands.js";
import { showForm } from "../shared/dialogs.js";
import { button, el, promptRow, setChildren } from "../shared/dom.js";
import { amountField } from "../shared/forms.js";
import { describeNextButton, drawNotices } from "../shared/notices.js";
import { checkStake, describeLimits, usualStakes } from "../shared/side-stakes.js";
import { findBySeat } from "../shared/view.js";
import { showBombPotForm } from "./bomb-pots.js";
import { runDealerCommand } from "./dealer-commands.js";
import { drawLastResult } from "./payment.js";
import { drawStraddleButtons, drawWaitingStraddles } from "./straddles.js";
import { config, table } from "./table-client.js";

const ANTE_MULTIPLES = [1, 2, 3, 5, 10, 20];

// The antes and side bets that the dealer has changed since `lastHand`, by sitting, so that a seat's
// next occupant does not get them. 0 is no ante.
// They are kept in the tab, so that a reload does not bring back the last round's bets.
const EDITS_KEY = `next bets at table ${config.table}`;
let edits = JSON.parse(sessionStorage.getItem(EDITS_KEY)) ?? {};

/** Draw what starts the next hand, or say why it cannot start yet. */
export function drawNextDeal() {
  const { view, game, readySeats } = table;
  if (view.status !== "open") {
    const open = button("Open the table", () => runCommand(() => table.send("open")), "primary");
    return [promptRow(`The table is ${view.status}`), el(".row.moves", {}, open)];
  }
  if (view.setup_request) return promptRow("A second supervisor must sign for this table's set-up");
  if (readySeats.length < game.fewest_seats) {
    const advice = view.seats.some((seat) => seat.must_agree)
      ? "The stakes are new to some players. Tap each one's seat when they agree."
      : "Tap a free seat to seat a player or a guest.";
    return [promptRow("Waiting for players"), el("p.soft", {}, advice)];
  }
  if (game.banked) return drawAntes(readySeats);
  return [
    drawNotices(view),
    drawWaitingStraddles(),
    drawNextButton(view),
    el(".row.moves", {}, drawDealButtons(view)),
    drawStraddleButtons(),
    drawLastResult(),
  ];
}

/** Say where the button goes or, before the first hand, how to place it. */
function drawNextButton(view) {
  if (view.next_button) return el("p", {}, el("b", {}, describeNextButton(view)));
  if (view.choice_due && view.hand) return null;
  const how = "To place it yourself, tap a seat and then “Deal, with the button here”.";
  return el("p.soft", {}, `The button is drawn by lot. ${how}`);
}

/** Draw the ways to deal, the usual one first. An ordinary hand turns down a due bomb pot. */
function drawDealButtons(view) {
  const drawBombButton = (classes) => button("Bomb pot…", () => showBombPotForm(), classes);
  if (view.bomb_pot?.due) {
    return [
      drawBombButton("primary"),
      drawOrdinaryDeals(view, "No bomb pot: deal", { bomb: false }),
    ];
  }
  const label = view.hand?.status === "void" ? "Deal again" : "Deal";
  return [drawOrdinaryDeals(view, label), view.bomb_pot && drawBombButton()];
}

/** Draw the button that deals an ordinary hand or, if a choice is due, one for each game. */
function drawOrdinaryDeals(view, label, body = {}) {
  const classes = view.bomb_pot?.due ? "" : "primary";
  if (!view.choice_due) return drawDealButton(label, body, classes);
  const games = view.games.map(({ game }) =>
    drawDealButton(config.games[game].name, { ...body, game }, classes),
  );
  return [el("h2", {}, "The button's choice:"), games];
}

function drawDealButton(label, body, classes, attributes) {
  const deal = () => runDealerCommand(() => table.send("hands", body));
  return button(label, deal, classes, attributes);
}

function lastBets(view, seat) {
  return findBySeat(view.shortcuts.last_bets, seat);
}

/** Return a seat's next bets. They start as its player's last, so a like round takes one tap. */
function nextBets(view, seat) {
  const { sitting, ante, side_bet, side_stakes } = lastBets(view, seat);
  return {
    seat,
    amount: edits.antes[sitting] ?? (view.hand ? ante : view.stakes.min_ante),
    side_bet: Boolean(view.side_bet) && (edits.sideBets[sitting] ?? side_bet),
    side_stakes: { ...side_stakes, ...edits.sideStakes[sitting] },
  };
}

/** Draw each seat's bets for a banked round, as buttons that change them, and the Deal button. */
function drawAntes(readySeats) {
  const { view } = table;
  if (edits.lastHand !== view.last_hand) {
    edits = { lastHand: view.last_hand, antes: {}, sideBets: {}, sideStakes: {} };
  }
  const container = el("div");

  function drawSeatBets({ seat, amount, side_bet, side_stakes }) {
    const name = side_bet ? `Seat ${seat} + side` : `Seat ${seat}`;
    const label = [el("small", {}, name), amount ? formatAmount(amount) : "No bet"];
    const ante = button(label, () => showAnteForm(view, seat, redraw));
    if (view.side_bet_offers.length === 0) return ante;
    const drawSideStake = (offer) => {
      const stake = amount && side_stakes[offer.name];
      const value = stake ? formatAmount(stake) : "No bet";
      const change = () => showSideStakeForm(view, seat, offer, redraw);
      const attributes = {
        "aria-label": `Seat ${seat} ${offer.title} ${value}`,
        disabled: !amount,
      };
      return button([el("small", {}, offer.title), value], change, "", attributes);
    };
    return el(".sizes.seat-bets", {}, ante, view.side_bet_offers.map(drawSideStake));
  }

  function redraw() {
    sessionStorage.setItem(EDITS_KEY, JSON.stringify(edits));
    const bets = readySeats.map(({ seat }) => nextBets(view, seat));
    const antes = bets.filter((bet) => bet.amount);
    setChildren(
      container,
      promptRow("Antes"),
      el(".row.sizes", {}, bets.map(drawSeatBets)),
      el(
        "p.row.moves",
        {},
        drawDealButton("Deal", { antes }, "primary", { disabled: antes.length === 0 }),
      ),
      drawLastResult(),
    );
  }

  redraw();
  return container;
}

/** Open the dialog that changes a seat's ante or side bet, and call `onChange()` when it does. */
function showAnteForm(view, seat, onChange) {
  const { min_ante: least, max_ante: most } = view.stakes;
  const { sitting } = lastBets(view, seat);
  const hasSideBet = nextBets(view, seat).side_bet;

  function setAnte(amount) {
    edits.antes[sitting] = amount;
    onChange();
  }
  function submit({ ante }) {
    checkAmount(ante, least, most);
    setAnte(ante);
  }
  function toggleSideBet() {
    edits.sideBets[sitting] = !hasSideBet;
    onChange();
    dialog.close();
  }
  function drawPreset(amount) {
    return button(amount ? formatAmount(amount) : "No bet", () => {
      setAnte(amount);
      dialog.close();
    });
  }

  const amounts = ANTE_MULTIPLES.map((times) => times * least).filter((amount) => amount <= most);
  const sideBet =
    view.side_bet &&
    button(`Side bet of ${formatAmount(view.side_bet.stake)}`, toggleSideBet, "", {
      "aria-pressed": String(hasSideBet),
    });
  const presets = el(".row", {}, sideBet, drawPreset(0), amounts.map(drawPreset));
  const fields = [presets, amountField("ante", "Another amount", { chip: view.chip })];
  const dialog = showForm(`Ante of seat ${seat}`, fields, "Set", submit);
}

/** Open the dialog that changes what a seat puts on a side bet at fixed odds. */
function showSideStakeForm(view, seat, offer, onChange) {
  const { sitting } = lastBets(view, seat);

  function setStake({ stake }) {
    checkStake(view, offer, stake);
    edits.sideStakes[sitting] = { ...edits.sideStakes[sitting], [offer.name]: stake };
    onChange();
  }
  function drawPreset(stake) {
    return button(stake ? formatAmount(stake) : "No bet", () => {
      setStake({ stake });
      dialog.close();
    });
  }

  const presets = el(".row", {}, [0, ...usualStakes(view, offer)].map(drawPreset));
  const fields = [presets, amountField("stake", `Another amount, ${describeLimits(offer)}`)];
  const dialog = showForm(`${offer.title} of seat ${seat}`, fields, "Set", setStake);
}
