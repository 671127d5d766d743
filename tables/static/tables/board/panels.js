// Draws the lobby board: games, who is called, lists of interest, jackpots and promotions.

import { el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { describeLead } from "../shared/promotions.js";
import { describeStakes } from "../shared/text.js";

const MOST_INITIALS = 8;

/** Draw the whole board. A panel at the side is left out while it has nothing to show. */
export function drawBoard(board, room) {
  const time = new Date(board.server_time).toLocaleTimeString(room.locale, { timeStyle: "short" });
  const games = board.games.map(drawGame);
  const promotions = board.promotions.map((promotion) => drawPromotion(promotion, room));
  const side = [
    drawPanel("called", "Your seat is ready", board.called.map(drawCall)),
    drawPanel("interest", "Lists of interest", board.interest.map(drawInterest)),
    drawPanel("jackpots", "Jackpots", board.jackpots.map(drawJackpot)),
  ].filter(Boolean);
  return el(
    ".board",
    {},
    el("header", {}, el("h1.brand", {}, room.name), el("time", {}, time)),
    drawPanel("games", "Games", games.length ? games : [el("p", {}, "No game is running.")]),
    drawPanel("promotions", "Promotions", promotions),
    side.length > 0 && el("aside", {}, side),
  );
}

function drawPanel(name, heading, rows) {
  if (rows.length === 0) return null;
  const title = el("h2", {}, heading, el("span.page"));
  return el(`section.${name}`, {}, title, el(".rows", {}, rows));
}

function drawGame(game) {
  const free = game.free_seats;
  const seats = free
    ? el("strong.gain", {}, `${count(free, "seat")} free`)
    : el("strong.soft", {}, "No seat free");
  const tables = count(game.tables, game.kind === "live" ? "table" : "electronic table");
  return el(
    ".game",
    {},
    el("strong", {}, game.games.join(", ")),
    seats,
    el("span", {}, stakesOf(game), el("span.soft", {}, ` · ${tables}`)),
    drawInitials(game.waiting),
  );
}

function drawCall({ initials, table, seat }) {
  return el(".call", {}, el("strong", {}, initials), el("span", {}, `${table}, seat ${seat}`));
}

function drawInterest(list) {
  return el(
    "div",
    {},
    el("strong", {}, list.games.join(", ")),
    el("p", {}, stakesOf(list)),
    drawInitials(list.waiting) ?? el("p.soft", {}, "Be the first on the list"),
  );
}

function drawJackpot({ name, meter }) {
  return el(".jackpot", {}, el("span", {}, name), el("strong", {}, formatMoney(meter)));
}

function drawPromotion(promotion, room) {
  const lead = describeLead(promotion, room.locale);
  return el(
    "div",
    {},
    drawJackpot({ name: promotion.name, meter: promotion.on_offer }),
    lead && el("p", {}, lead),
    el("p.soft", {}, promotion.rules.join(" ")),
  );
}

/** Draw the head of a list, and how many more are on it. */
function drawInitials(waiting) {
  if (waiting.length === 0) return null;
  const more = waiting.length - MOST_INITIALS;
  return el(
    "p.initials",
    {},
    el("span.soft", {}, "Waiting"),
    waiting.slice(0, MOST_INITIALS).map((initials) => el("b", {}, initials)),
    more > 0 && el("span.soft", {}, `and ${more} more`),
  );
}

function stakesOf({ stakes }) {
  return Object.values(stakes).some(Boolean) ? describeStakes({ stakes, house: {} }) : "For points";
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
