// The console's table page: the felt, the dock under it, and the tools beside it.

import { withPips } from "../shared/cards.js";
import { button, drawer, el, fill } from "../shared/dom.js";
import { drawFelt, drawStory } from "../shared/felt.js";
import { stakesOf, words } from "../shared/words.js";
import { desk, setting } from "./desk.js";
import { drawDock } from "./dock.js";
import { undo } from "./entries.js";
import { callFloor, openTableMenu } from "./floor.js";
import { reportButtons } from "./reports.js";
import { mayTap, openSeat } from "./seats.js";

const [stage, dock, side] = [el(".stage"), el("section.dock", { "aria-label": "Next", tabindex: -1 }), el("aside.side")];
const redrawDock = drawer(dock);
fill(document.getElementById("table"), stage, dock, side);

function drawSide() {
  const { view, play } = desk;
  const ruling = play?.rulings.at(-1);
  const dealer = view.kind === "live" ? (setting.dealers[view.dealer] ?? "No dealer") : "Electronic";
  const facts = [dealer, view.status !== "open" && words(view.status), view.hand && `Hand ${view.hand.number}`];
  const tools = [
    desk.isDealer && button("Undo", undo, "", { disabled: !view.can_undo, "aria-keyshortcuts": "u" }),
    button("Table…", openTableMenu),
    button("Call the floor", callFloor, "danger", { disabled: Boolean(view.floor_call) }),
  ];
  return [
    el("", {}, el("h1", {}, view.name), el("p", {}, stakesOf(view)), el("small", {}, facts.filter(Boolean).join(" · "))),
    desk.isInCharge && el(".menu", {}, tools),
    view.reports.length > 0 && [el("h3", {}, "Report"), el(".menu", {}, reportButtons())],
    ruling && !play.result && el("p.note", {}, withPips(ruling.instruction)),
    el("ol.story", { "aria-label": "The hand so far" }, drawStory(view.hand)),
  ];
}

desk.follow(() => {
  const { view } = desk;
  const working = dock.contains(document.activeElement);
  fill(stage, drawFelt(view, { legend: setting.games[view.hand?.game ?? view.game].name, onSeat: openSeat, mayTap }));
  fill(side, drawSide());
  redrawDock([view.turns, view.floor_call, view.dealer, view.status, view.last_hand, !desk.play && view.seats], drawDock);
  if (working && !dock.contains(document.activeElement)) (dock.querySelector(".primary") ?? dock).focus();
});
