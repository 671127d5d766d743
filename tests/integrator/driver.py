"""A kiosk vendor's program, which plays a hand of every game through the generated client.

It reads the address and two staff tokens on its input, and prints a line for each hand.
"""

import json
import sys
import uuid
from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import TypeVar

from casino_client import AuthenticatedClient, Client, models
from casino_client.api.devices import add_device, enrol_device
from casino_client.api.games import list_games
from casino_client.api.kiosk import player_sign_in
from casino_client.api.players import deposit, register_player
from casino_client.api.tables import (
    act,
    close_table,
    create_table,
    get_table,
    open_table,
    pause_table,
    sit_down,
)
from casino_client.models import ActionBodyActionEnum as Action

T = TypeVar("T")
PIN = "4071"
STAKES = {
    "small_blind": 100,
    "big_blind": 200,
    "ante": 100,
    "blind": 100,
    "bring_in": 100,
    "min_ante": 100,
    "max_ante": 1000,
}
# The first of these that is offered is taken, so that most hands come to a showdown.
LIKED = [Action.ANTE, Action.CALL, Action.BET, Action.CHECK, Action.IN, Action.DISCARD, Action.SET]


@dataclass
class Played:
    """What happened at one table."""

    game: str = ""
    hand: int | None = None
    connections: int = 0
    entries: list[int] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)


def key() -> str:
    return str(uuid.uuid4())


def ok(answer: T | models.ProblemDetails | None) -> T:
    if answer is None or isinstance(answer, models.ProblemDetails):
        raise RuntimeError(answer)
    return answer


def events(client: AuthenticatedClient, table: int, after: int) -> Generator[models.TableEvents]:
    """Follow a table. The generator's own function would wait for the stream to end."""
    path, headers = f"/api/v1/tables/{table}/events/", {"Last-Event-ID": str(after)}
    with client.get_httpx_client().stream("GET", path, headers=headers) as response:
        name = ""
        for line in response.raise_for_status().iter_lines():
            label, _, value = line.partition(": ")
            if label == "event":
                name = value
            elif label == "data":
                yield models.TableEvents.from_dict({name: json.loads(value)})


def answer(view: models.TableView, turn: models.TurnView) -> models.ActionBody:
    """Choose an offer, and pass it back as it came, with cards from the view."""
    liked = (offer for action in LIKED for offer in turn.actions if offer.action == action)
    offer = next(liked, turn.actions[-1])
    players = view.hand.players if view.hand else []
    own = [card for player in players if player.seat == turn.seat for card in player.down]
    return models.ActionBody(
        turn=turn.id,
        action=offer.action,
        seat=offer.seat,
        amount=offer.least,
        game=offer.game,
        cards=own[: offer.cards or 0],
    )


class Room:
    """A supervisor, a cashier and two kiosks with a player at each."""

    def __init__(self, url: str, supervisor: str, cashier: str) -> None:
        self.url = url
        self.supervisor = AuthenticatedClient(url, supervisor)
        self.cashier = AuthenticatedClient(url, cashier)
        self.kiosks = {seat: self.new_kiosk() for seat in (1, 2)}

    def new_kiosk(self) -> AuthenticatedClient:
        device = models.NewDevice(name=f"Demo {key()}")
        added = ok(add_device.sync(client=self.supervisor, body=device, idempotency_key=key()))
        code = models.EnrolBody(code=added.code)
        enrolled = ok(enrol_device.sync(client=Client(self.url), body=code, idempotency_key=key()))
        kiosk = AuthenticatedClient(self.url, enrolled.token)
        details = models.NewPlayer(name=f"Demo {key()}", pin=PIN, birth_date=date(1980, 2, 29))
        player = ok(register_player.sync(client=self.cashier, body=details, idempotency_key=key()))
        cash = models.Deposit(amount=250_000)
        ok(deposit.sync(player.id, client=self.cashier, body=cash, idempotency_key=key()))
        card = models.CardAndPin(card=player.card, pin=PIN)
        ok(player_sign_in.sync(client=kiosk, body=card, idempotency_key=key()))
        return kiosk

    def play(self, setup: models.NewTable) -> Played:
        """Play one hand at a new table. Drop the stream once on the way, and resume it."""
        boss = self.supervisor
        table = ok(create_table.sync(client=boss, body=setup, idempotency_key=key())).id
        ok(open_table.sync(table, client=boss, idempotency_key=key()))
        ok(pause_table.sync(table, client=boss, idempotency_key=key()))
        for seat, kiosk in self.kiosks.items():
            buy_in = models.SitDownBody(seat=seat, amount=20_000)
            ok(sit_down.sync(table, client=kiosk, body=buy_in, idempotency_key=key()))
        ok(open_table.sync(table, client=boss, idempotency_key=key()))
        played = Played()
        while played.hand is None:
            self.follow(table, played)
        ok(close_table.sync(table, client=boss, idempotency_key=key()))
        return played

    def follow(self, table: int, played: Played) -> None:
        """Act on each view that the stream brings. The first connection ends with its first."""
        played.connections += 1
        after = played.entries[-1] if played.entries else 0
        with closing(events(self.supervisor, table, after)) as stream:
            for event in stream:
                if isinstance(event.entry, models.EntryEvent):
                    played.entries.append(event.entry.id)
                if not isinstance(event.table, models.TableView):
                    continue
                view = event.table
                if view.last_hand and view.hand:
                    played.game, played.hand = view.hand.game, view.last_hand
                    return
                if view.hand and view.status == "open":  # So that this hand is the only one.
                    ok(pause_table.sync(table, client=self.supervisor, idempotency_key=key()))
                self.take_turns(view, played)
                if played.connections == 1:
                    return

    def take_turns(self, seen: models.TableView, played: Played) -> None:
        """Answer each turn that an onlooker sees, if it is still open."""
        for open_turn in seen.turns:
            kiosk = self.kiosks[open_turn.seat or 0]
            view = ok(get_table.sync(seen.id, client=kiosk))
            if not isinstance(view, models.TableView):
                raise RuntimeError("No ETag was sent, so the table cannot be unchanged.")
            for turn in view.turns:
                if turn.id == open_turn.id:
                    body = answer(view, turn)
                    ok(act.sync(seen.id, client=kiosk, body=body, idempotency_key=key()))
                    played.actions.append(body.action)


def table_of(game: models.GameView) -> models.NewTable:
    has_points = any(option.name == "point" for option in game.options)
    return models.NewTable(
        name=f"Demo {key()}",
        kind=models.TableKind.ELECTRONIC,
        game=game.code,
        stakes=models.Stakes.from_dict(
            {name: STAKES[name] for name in STAKES.keys() & game.stakes}
        ),
        house=models.HouseOptions.from_dict({"point": 100} if has_points else {}),
        clock_seconds=600,
        pause_seconds=0,
    )


def main() -> None:
    room = Room(**json.load(sys.stdin))
    games = ok(list_games.sync(client=room.supervisor)).results
    setups = {game.code: table_of(game) for game in games}
    dealers_choice, guts = table_of(games[1]), setups["guts"]
    dealers_choice.mix = models.MixEnum.CHOICE
    dealers_choice.more_games = [models.GameSetup(guts.game, guts.stakes, guts.house)]
    for setup in (*setups.values(), dealers_choice):
        print(json.dumps(asdict(room.play(setup))))


if __name__ == "__main__":
    main()
