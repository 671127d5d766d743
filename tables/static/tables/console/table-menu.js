// The "Table…" dialog: opening and closing, signing dealers on and off, and the floor's decisions.

import { menuButton, showDialog, showForm } from "../shared/dialogs.js";
import { button, el } from "../shared/dom.js";
import { choiceField } from "../shared/forms.js";
import { drawAmendments, drawFloorDecisions } from "./floor-decisions.js";
import { config, table } from "./table-client.js";
import { drawLevelButton, drawTallyAmendments } from "./tracking-menu.js";

const commandButton = (label, route) => menuButton(label, () => table.send(route));
const linkButton = (label, href) => el("a.button", { href }, label);

/** Open the dialog, with what the user can do to the table now. */
export function showTableMenu() {
  const { view, currentHand, userIsDealer } = table;
  const isLive = view.kind === "live";
  const mayClose = view.status !== "closed" && !(isLive && view.seats.length > 0);
  const signsOthersOn = config.may.RUN_TABLE && !config.may.DEAL;
  const openOrClose = [
    view.status === "open" ? commandButton("Pause", "pause") : commandButton("Open", "open"),
    mayClose && commandButton("Close the table", "close"),
  ];
  const buttons = [
    !view.tournament && openOrClose,
    userIsDealer && linkButton("Relief", "relief/"),
    view.dealer && commandButton(userIsDealer ? "Sign off" : "Sign the dealer off", "sign-off"),
    isLive && signsOthersOn && button("Sign a dealer on", showSignOnForm),
    view.bomb_pot?.may_request && commandButton("Bomb pot next hand", "bomb-pot"),
    view.last_hand && linkButton("Dispute a hand", `/admin/disputes/open/?hand=${view.last_hand}`),
    !view.tournament && drawLevelButton(),
    config.links.map(([label, href]) => linkButton(label, href)),
  ];
  const decisions = drawFloorDecisions();
  if (view.unfollowed) decisions.push(...drawTallyAmendments());
  else if (isLive && !currentHand) decisions.push(...drawAmendments());
  showDialog(
    view.name,
    el(".menu", {}, buttons),
    isLive &&
      !view.tournament &&
      view.seats.length > 0 &&
      el("p.soft", {}, "To close the table, cash out every seat."),
    decisions.length > 0 && [el("h3", {}, "Rulings and the record"), el("p.menu", {}, decisions)],
  );
}

function showSignOnForm() {
  const fields = [choiceField("dealer", "Dealer", config.dealers, Number)];
  showForm("Sign a dealer on", fields, "Sign on", (values) => table.send("sign-on", values));
}
