// The entry point of the console's table page: the table, the action panel, and the sidebar.

import { withSuitSymbols } from "../shared/cards.js";
import { button, el, redrawOnChange, setChildren } from "../shared/dom.js";
import { drawEvents } from "../shared/hand-summary.js";
import { drawAgreementNotice, drawNotices } from "../shared/notices.js";
import { drawTableLayout } from "../shared/table-layout.js";
import { describeStakes, humanize } from "../shared/text.js";
import { hasNewOccupant } from "../shared/view.js";
import { drawActionPanel } from "./action-panel.js";
import { showFloorCallForm } from "./floor-decisions.js";
import { drawReportButtons } from "./irregularities.js";
import { drawConfirmedPayment, drawSupervisorsVoid } from "./payment.js";
import { drawPromotions } from "./promotions.js";
import { mayTapSeat, openSeat } from "./seat-menu.js";
import { drawWaitingStraddles } from "./straddles.js";
import { config, table } from "./table-client.js";
import { showTableMenu } from "./table-menu.js";
import { drawTimeoutNote } from "./timeouts.js";
import { drawLevel } from "./tournament.js";
import { drawUndoButton, drawUndoTipButton } from "./undoing.js";
import { drawUnfollowedReports } from "./unfollowed-rulings.js";

const tableArea = el(".stage");
const actionPanel = el("section.dock", { "aria-label": "Next", tabindex: -1 });
const sidebar = el("aside.side");
const redrawActionPanel = redrawOnChange(actionPanel);

function redraw() {
  const { view } = table;
  const panelHadFocus = actionPanel.contains(document.activeElement);
  const legend = config.games[view.hand?.game ?? view.game].name;
  setChildren(tableArea, drawTableLayout(view, { legend, onSeat: openSeat, mayTap: mayTapSeat }));
  setChildren(sidebar, drawSidebar());
  redrawActionPanel([actionPanelKey(), view.pay_list], () => [
    drawSupervisorsVoid(),
    drawActionPanel(),
  ]);
  if (panelHadFocus && !actionPanel.contains(document.activeElement)) {
    // The Enter that sent the last cards must never go on to confirm a payment.
    const next = view.pay_list ? null : actionPanel.querySelector(".primary");
    (next ?? actionPanel).focus();
  }
}

/** List the parts of the view whose change calls for a new action panel. */
function actionPanelKey() {
  const { turns, floor_call, dealer, status, last_hand, seats, bomb_pot, kill, straddle } =
    table.view;
  const nextDeal = table.currentHand
    ? null
    : [seats, bomb_pot, kill, straddle, table.view.next_button];
  const requests = [table.view.floor_request, table.view.setup_request];
  const { tracking, unfollowed, games, choice_due } = table.view;
  const setup = [tracking, unfollowed, games, choice_due, table.view.steering];
  return [turns, floor_call, dealer, status, last_hand, nextDeal, requests, setup];
}

function drawSidebar() {
  const { view, currentHand } = table;
  const ruling = currentHand?.rulings.at(-1);
  const panelHasNotices = table.userIsDealer && !currentHand;
  return [
    drawHeading(view),
    drawLevel(view),
    config.may.SEE_SET_UP && view.warnings.map((warning) => el("p.note.bad.brief", {}, warning)),
    table.userIsInCharge && drawMenu(view),
    drawUndoTipButton(view),
    drawPromotions(view),
    table.userIsDealer && drawTimeoutNote(currentHand),
    view.reports.length > 0 && [el("h3", {}, "Report"), el(".menu", {}, drawReportButtons())],
    view.unfollowed && drawUnfollowedReports(),
    drawAgreementNotice(view),
    !panelHasNotices && [drawNotices(view), drawWaitingStraddles()],
    ruling && !currentHand.result && el("p.note", {}, withSuitSymbols(ruling.instruction)),
    drawConfirmedPayment(),
    el("ol.story", { "aria-label": "The hand so far" }, drawStory(view)),
  ];
}

/** List the hand's events, unless one of its seats now has a player who had no part in them. */
function drawStory(view) {
  const { hand } = view;
  if (!hand || hand.players.some(({ seat }) => hasNewOccupant(view, seat))) return [];
  // A win's amount has the seat's own wagers in it, and must not rival the pay list's.
  const hidesWins = view.pay_list || (view.kind === "live" && hand.bank);
  const events = hand.events.filter(({ kind }) => !(hidesWins && kind === "win"));
  return drawEvents({ ...hand, events });
}

function drawHeading(view) {
  const dealer = view.kind === "live" ? (config.dealers[view.dealer] ?? "No dealer") : "Electronic";
  const facts = [dealer];
  if (view.status !== "open") facts.push(humanize(view.status));
  if (view.hand) facts.push(`Hand ${view.hand.number}`);
  return el(
    "div",
    {},
    el("h1", {}, view.name),
    el("p", {}, describeStakes(view)),
    el("small", {}, facts.join(" · ")),
  );
}

function drawMenu(view) {
  return el(
    ".menu",
    {},
    table.userIsDealer && !view.unfollowed && drawUndoButton(view),
    button("Table…", showTableMenu),
    button("Call the floor", showFloorCallForm, "danger", { disabled: Boolean(view.floor_call) }),
  );
}

setChildren(document.getElementById("table"), tableArea, actionPanel, sidebar);
table.follow(redraw);
