// Draws a tournament's clock for a television, and fetches what it shows.

import { formatChips } from "../shared/amounts.js";
import { setServerTime } from "../shared/clock.js";
import { el } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { drawLevelClock, formatPlace } from "../shared/tournaments.js";

const EACH_TOURNAMENT_MS = 20000;
const MOVES_SHOWN_MS = 5 * 60 * 1000;

/**
 * Fetch the tournament to show now, with its entries. It is the one that the address names, or else
 * each in turn of those that are running, or else the next to start, or else the last to end.
 */
export async function fetchTournament(api) {
  const { results } = await api.get("tournaments/?current=true&limit=100");
  const wanted = new URLSearchParams(location.search).get("name")?.toLowerCase();
  const named = results.filter(({ name }) => !wanted || name.toLowerCase() === wanted);
  const having = (status) => named.filter((each) => each.status === status);
  const choices = [having("running"), having("registering"), having("finished").slice(-1)];
  const shown = choices.find((list) => list.length > 0);
  if (!shown) return { tournament: null, wanted };
  const { id } = shown[Math.floor(performance.now() / EACH_TOURNAMENT_MS) % shown.length];
  const [tournament, entries] = await Promise.all([
    api.get(`tournaments/${id}/`),
    api.list(`tournaments/${id}/entries/`),
  ]);
  setServerTime(tournament.server_time);
  return { tournament, entries };
}

export function drawTournament({ tournament, entries, wanted }, room) {
  if (!tournament) {
    return el(
      ".board",
      {},
      el("header", {}, el("h1", {}, room.name)),
      el("p", {}, wanted ? `No tournament named “${wanted}” is on.` : "No tournament is on."),
    );
  }
  const pool = el("h1", {}, `Prize pool ${formatMoney(tournament.pool)}`);
  const isOver = tournament.status === "finished";
  return el(
    ".board",
    {},
    el("header", {}, el("h1", {}, tournament.name), pool),
    isOver ? drawResults(entries) : drawClock(tournament, room),
    !isOver && el("aside", {}, drawPrizes(tournament), drawSeats(tournament, entries)),
  );
}

function drawClock(tournament, room) {
  const { clock, players_left, entries, average_stack, started_at } = tournament;
  const figure = (label, value) => el("div", {}, el("h2", {}, label), el("strong", {}, value));
  return el(
    "section.tournament-clock",
    {},
    el("strong", {}, describeStage(tournament, room)),
    drawLevelClock(clock.ends, clock.seconds_left),
    el("strong.stakes", {}, clock.now.level && clock.now.stakes),
    el("p", {}, `Next: ${clock.next.stakes}`),
    el(
      ".counts",
      {},
      started_at
        ? figure("Players left", `${players_left} of ${entries}`)
        : figure("Entries", `${entries}`),
      average_stack && figure("Average stack", formatChips(average_stack)),
    ),
  );
}

function describeStage({ clock, started_at, starts_at, hand_for_hand, takes_entries }, room) {
  if (!started_at) {
    const format = { weekday: "short", hour: "numeric", minute: "2-digit" };
    return starts_at
      ? `Starts ${new Date(starts_at).toLocaleString(room.locale, format)}`
      : "Yet to start";
  }
  const parts = [
    clock.now.level ? `Level ${clock.now.level}` : "Break",
    !clock.ends && "Clock stopped",
    hand_for_hand && "Hand for hand",
    takes_entries && "Late entry is open",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Draw a panel of rows that each have a name and a value. The board turns its pages. */
function drawPanel(title, rows) {
  const drawRow = ([name, value]) => el("p.pair", {}, el("span", {}, name), el("b", {}, value));
  const heading = el("h2", {}, title, el("span.page"));
  return rows.length > 0 && el("section.interest", {}, heading, el(".rows", {}, rows.map(drawRow)));
}

function drawPrizes({ prizes }) {
  return drawPanel(
    "Prizes",
    prizes.map((prize, index) => [formatPlace(index + 1), formatMoney(prize)]),
  );
}

/** Draw the alternates and, at live tables, where those who have lately been seated are to go. */
function drawSeats({ terms, started_at, server_time }, entries) {
  const since = started_at ? Date.parse(server_time) - MOVES_SHOWN_MS : 0;
  const seated = entries.filter(
    ({ seated_at }) => terms.kind === "live" && Date.parse(seated_at) > since,
  );
  const name = ({ initials, number }) => `${initials}, ticket ${number}`;
  return drawPanel("Seats", [
    ...seated.map((each) => [name(each), `Table ${each.table_number}, seat ${each.seat}`]),
    ...entries
      .filter((each) => each.alternate)
      .map((each) => [name(each), `Alternate ${each.alternate}`]),
  ]);
}

function drawResults(entries) {
  const winners = entries.filter(({ prize }) => prize > 0).toSorted((a, b) => a.place - b.place);
  return drawPanel(
    "Results",
    winners.map((each) => [`${formatPlace(each.place)} ${each.initials}`, formatMoney(each.prize)]),
  );
}
