"""Many hands, played by the service's own functions with no HTTP in between."""

from audit.actors import SYSTEM
from audit.log import sealing
from casino.demo.self_play import play_out
from tables.gameplay import starting
from tables.gameplay.advance import at_table


def play_hands(table_id, count, chance, timeouts=0):
    """At a paused electronic table, which stays paused. It is all one transaction."""
    with at_table(table_id, SYSTEM) as state:
        for _ in range(count):
            if state.game.banked:
                antes = dict.fromkeys(state.seats, state.table.stakes["min_ante"])
                starting.deal_banked_game(
                    state, antes, SYSTEM, antes if state.table.jackpot_id else ()
                )
            else:
                starting.deal_pot_game(state, SYSTEM)
            play_out(state, chance, timeouts)
    sealing.seal_backlog()
