// What the dealer enters in a hand. Down cards need no entry of their own: they go in unseen.

import { oneAtATime } from "../shared/connection.js";
import { desk, setting } from "./desk.js";

// How many unseen deals followed the dealer's last tap, so that one undo takes back the whole tap.
let trailing = { version: null, count: 0 };

export const dealersTurn = () => desk.view.turns.find((turn) => turn.seat === null);
export const facesOwed = (turn) => (turn?.actions ?? []).filter((choice) => choice.faces);

export function answer(turn, body) {
  return desk.send("actions", { turn: turn.id, ...body });
}

/** Enter every down card that is owed, and say how many hands got some. */
export async function dealUnseen() {
  const turn = dealersTurn();
  if (!turn?.actions.some((choice) => choice.action === "deal_unseen")) return 0;
  await answer(turn, { action: "deal_unseen" });
  return facesOwed(turn).filter((choice) => choice.faces.startsWith("d")).length;
}

/** Run one tap's commands, and then deal whatever down cards are all that is left to deal. */
export async function entering(commands) {
  desk.holding = true;
  try {
    await commands();
    let count = 0;
    const onlyDown = () => facesOwed(dealersTurn()).length && facesOwed(dealersTurn()).every((c) => !c.faces.includes("u"));
    while (!setting.has_shoe && onlyDown()) count += await dealUnseen();
    trailing = { version: desk.view.version, count };
  } finally {
    desk.holding = false;
    desk.draw();
  }
}

export const enter = (commands) => oneAtATime(() => entering(commands));

export function undo() {
  return oneAtATime(async () => {
    let left = 1 + (trailing.version === desk.view.version ? trailing.count : 0);
    while (left-- && desk.view.can_undo) await desk.send("undo", { turn: desk.view.turns[0].id });
  });
}
