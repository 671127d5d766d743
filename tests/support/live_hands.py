"""Playing any game at a live table through the API, up to its payment."""

import random

from casino.simulate.dealers import BotDealer
from tables.rules.games import GAMES


class LiveHand(BotDealer):
    """The simulator's dealer, with a seeded pack, who stops where the chips have to be moved."""

    def __init__(self, table, seed):
        super().__init__(f"tables/{table.id}/", table.dealer, 1, 0, random.Random(seed))
        self.table = table

    def deal(self, **body):
        """Start a hand. Against the bank every seat antes, and makes any side bet."""
        view = self.table.view()
        game = GAMES[view["game"]]
        self.pack = self.chance.sample(game.pack, len(game.pack))
        if game.banked:
            bet = {"amount": view["stakes"]["min_ante"], "side_bet": bool(view["side_bet"])}
            bet["side_stakes"] = {each["name"]: bet["amount"] for each in view["side_bet_offers"]}
            body.setdefault("antes", [{"seat": seat["seat"]} | bet for seat in view["seats"]])
        else:
            body.setdefault("button", view["seats"][-1]["seat"])
        return self.dealer.post(self.table / "hands", **body)

    def at_random(self, view, entries=1000):
        """Make up to so many entries, and stop sooner if the hand ends."""
        for _ in range(entries):
            if view["hand"]["result"]:
                break
            view = self._act(view)
        return view

    def to_a_showdown(self, view, *, all_in=True):
        """Have everybody stay in and show. With ``all_in`` they bet all that they can."""
        wanted = ("call", "check", "match", "in", "stand_pat", "set")
        wanted = ("raise", "bet", *wanted) if all_in else wanted
        while not view["hand"]["result"]:
            turn = min(view["turns"], key=lambda turn: turn["seat"] or 0)
            offered = {choice["action"]: choice for choice in turn["actions"]}
            action = next((each for each in wanted if each in offered), None)
            if turn["seat"] is None or action is None:
                view = self._act(view)
                continue
            body = {"turn": turn["id"], "action": action}
            if action in ("raise", "bet"):
                body["amount"] = offered[action]["most"]
            if count := offered[action]["cards"]:
                body["cards"] = "??" * count
            view = self.dealer.post(self.table / "actions", **body)
        return view
