// The player's tournament while they are at one of its tables. It follows them to the next.

import { formatChips } from "../shared/amounts.js";
import { drawClock } from "../shared/clock.js";
import { runCommand } from "../shared/commands.js";
import { button, el, promptRow, sleep } from "../shared/dom.js";
import { showConfirmation } from "../shared/toast.js";
import { describeLevel, drawLevelClock } from "../shared/tournaments.js";
import { api, kiosk } from "./session.js";
import { describeStanding, drawDeal, drawPurchases, showTournament } from "./tournaments.js";

const USUAL_MS = 30000;
// While the player waits for something that the table's own stream does not tell.
const WAITING_MS = 3000;
const REBUY_SECONDS = 30;

export class TournamentSeat {
  /** The tournament as it was last fetched. Null at a cash game. */
  tournament = null;
  #id = null;
  #seen = null;
  #fetchedAt = 0;

  /** Make one for a TableClient. */
  constructor(table) {
    this.table = table;
  }

  /** Fetch the tournament again if a new view of the table suggests that it has changed. */
  update({ tournament: id, steering, your_seat, seats_taken }) {
    if (!id) return;
    const stack = this.table.ownSeat?.in_hand ? null : this.table.ownSeat?.stack;
    const seen = JSON.stringify([steering, your_seat, seats_taken, stack === 0]);
    if (this.#id === null) this.#keepFresh();
    this.#id = id;
    if (seen !== this.#seen) this.#fetch().catch(() => {}); // The next round tries again.
    this.#seen = seen;
  }

  async #keepFresh() {
    while (!this.table.signal.aborted) {
      await sleep(WAITING_MS);
      const { deal, own, ended_at } = this.tournament ?? { deal: true };
      const isWaiting = !ended_at && (deal || (own && own.table !== this.table.id && !own.place));
      const isDue = isWaiting || performance.now() - this.#fetchedAt > USUAL_MS;
      if (isDue && !this.table.signal.aborted) await this.#fetch().catch(() => {});
    }
  }

  async #fetch() {
    const asked = performance.now();
    const tournament = await api.get(`tournaments/${this.#id}/`);
    if (this.table.signal.aborted || asked < this.#fetchedAt) return;
    const { own } = tournament;
    if (own?.payment !== this.tournament?.own?.payment) this.table.onBalanceChange();
    this.#fetchedAt = asked;
    this.tournament = tournament;
    if (own?.table && own.table !== this.table.id) goToSeat(own);
    else this.table.onView();
  }

  #afterPaying = () => Promise.all([this.#fetch(), this.table.onBalanceChange()]);

  /** Draw the level, the field and what is on sale, for the sidebar. */
  drawSummary() {
    const { view } = this.table;
    if (!this.tournament) return null;
    const { id, own, players_left, average_stack, prizes } = this.tournament;
    const { level_ends } = view.steering;
    const time = level_ends && [". ", drawLevelClock(level_ends), " left"];
    const field = `. ${players_left} players left, and ${prizes.length} paid. Average stack ${formatChips(average_stack ?? 0)}.`;
    return [
      view.status === "open" && el("p.note.brief", {}, describeLevel(view), time, field),
      el(
        ".menu",
        {},
        button("Tournament", () => runCommand(() => showTournament(id))),
        own && !own.rebuy_by && drawPurchases(this.tournament, this.#afterPaying),
      ),
    ];
  }

  /** Draw what the tournament asks of the player, or tells them. Null if there is nothing. */
  drawNews() {
    const { tournament } = this;
    const own = tournament?.own;
    if (!own) return null;
    if (own.rebuy_by) return this.#drawRebuy(own);
    const deal = drawDeal(tournament, () => this.#fetch());
    if (deal) return [promptRow("A deal has been proposed"), deal];
    if (own.status === "playing") return null;
    const again = () => runCommand(() => showTournament(tournament.id));
    const ways = [
      tournament.may_enter && button("Re-enter…", again),
      button("Tables", kiosk.showLobby),
    ];
    return promptRow(describeStanding(tournament), ways);
  }

  #drawRebuy(own) {
    const decline = async () => {
      await api.post(`tournaments/${this.#id}/entries/${own.number}/no-rebuy/`);
      await this.#fetch();
    };
    return [
      promptRow(
        "You have no chips. Rebuy, or you are out",
        drawClock({ deadline: own.rebuy_by }, REBUY_SECONDS),
      ),
      el(
        ".row.moves",
        {},
        button("No rebuy", () => runCommand(decline)),
        drawPurchases(this.tournament, this.#afterPaying),
      ),
    ];
  }
}

/** Open the table at which an entry sits, and say so. */
export function goToSeat(own) {
  kiosk.showTable(own.table);
  const verb = own.came_from ? "You have been moved to" : "You are at";
  showConfirmation(`${verb} table ${own.table_number}, seat ${own.seat}.`);
}
