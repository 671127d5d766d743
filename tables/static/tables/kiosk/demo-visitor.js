// The demo's visitor never typed a card or a PIN, so the tab keeps them for a way back in.

import { runCommand } from "../shared/commands.js";
import { button } from "../shared/dom.js";

const VISITOR_KEY = "demo visitor";

/** Keep the visitor's card and PIN for as long as this tab is open. */
export function rememberVisitor(card, pin) {
  if (card) sessionStorage.setItem(VISITOR_KEY, JSON.stringify({ card, pin }));
  else sessionStorage.removeItem(VISITOR_KEY);
}

/** Draw the button that passes the visitor's card and PIN to `signIn`, if this tab has one. */
export function drawVisitorButton(signIn) {
  const visitor = JSON.parse(sessionStorage.getItem(VISITOR_KEY));
  return visitor && button("Go on as the demo visitor", () => runCommand(() => signIn(visitor)));
}
