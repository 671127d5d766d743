"""Many hands, played by the service's own functions with no HTTP in between."""

from audit import sealing
from audit.actors import SYSTEM
from casino.demo.autoplay import play_out
from tables import flow, hands


def play_hands(table_id, count, chance, timeouts=0):
    """At a paused electronic table, which stays paused. It is all one transaction."""
    with flow.at_table(table_id, SYSTEM) as desk:
        for _ in range(count):
            if desk.game.banked:
                antes = dict.fromkeys(desk.seats, desk.table.stakes["min_ante"])
                hands.deal_banked_game(desk, antes, SYSTEM, antes if desk.table.jackpot_id else ())
            else:
                hands.deal_pot_game(desk, SYSTEM)
            play_out(desk, chance, timeouts)
    sealing.seal_backlog()
