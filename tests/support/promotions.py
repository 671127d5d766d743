"""A fund with a bad beat and a high hand, and hands that hit them, through the API alone."""

from dataclasses import dataclass

from tests.support.floor import PIN, Floor

RAKED = {"rake_basis_points": 1000, "rake_cap": 5}
BAD_BEAT = {"kind": "bad_beat", "share": 5000, "least_hand": "four_of_a_kind:2", "reseed": 300}
HIGH_HAND = {"kind": "high_hand", "share": 3000, "least_hand": "full_house:23", "prize": 100}
# With this board, seat 1's four eights lose to seat 2's straight flush.
BOARD = "8s8h9hThKd"
QUADS, STRAIGHT_FLUSH = "8d8c", "JhQh"
BEATEN = {1: QUADS, 2: STRAIGHT_FLUSH}


@dataclass
class Fund:
    floor: Floor
    id: int
    bad_beat: int | None = None
    high_hand: int | None = None

    @property
    def view(self):
        funds = self.floor.auditor.get("funds/")["results"]
        return next(each for each in funds if each["id"] == self.id)

    @property
    def reserve(self):
        return self.view["reserve"]["id"]

    @property
    def pools(self):
        """What each pool holds: the running ones in order, and then the reserve."""
        view = self.view
        return [each["in_pool"] for each in (*view["promotions"], view["reserve"])]

    def hits(self, pool):
        return self.floor.auditor.get(f"promotions/hits/?pool={pool}")["results"]

    def add(self, **terms):
        terms.setdefault("name", f"{terms['kind'].replace('_', ' ').capitalize()} {self.id}")
        signed(self.floor, "promotions/", fund=self.id, **terms)
        return self.view["promotions"][-1]["id"]

    def seed(self, pool, amount):
        signed(self.floor, "promotions/transfers/", to_pool=pool, amount=amount, reason="A seed.")


def signed(floor, path, **body):
    """Ask as one supervisor, and sign as the other."""
    request = floor.supervisor.post(path, **body)["request"]
    return floor.manager.post(f"requests/{request}/sign/")


def fund_for(*tables, bad_beat=BAD_BEAT, high_hand=HIGH_HAND, seed=1000, **terms):
    """A running fund. Whoever sits at its tables already has agreed to the drop."""
    floor = tables[0].floor
    terms = {"name": f"Fund {tables[0].id}", "drop": 10, "least_pot": 20} | terms
    signed(floor, "funds/", tables=[table.id for table in tables], **terms)
    funds = floor.auditor.get("funds/")["results"]
    fund = Fund(floor, next(each["id"] for each in funds if each["name"] == terms["name"]))
    fund.bad_beat = bad_beat and fund.add(**bad_beat)
    fund.high_hand = high_hand and fund.add(**high_hand)
    if seed and bad_beat:
        fund.seed(fund.bad_beat, seed)
    for table in tables:
        agree(table)
    return fund


def agree(table):
    for seat in table.view()["seats"]:
        if seat["must_agree"]:
            (table.dealer or table.kiosks[seat["seat"]]).post(
                table / f"seats/{seat['seat']}/come-back"
            )


def live_table(floor, players=2, guests=1, stack=500, level="full", house=RAKED, **setup):
    """Players with accounts in the first seats, and guests in the next."""
    table = floor.table(kind="live", house=house, **setup)
    for seat in range(1, players + 1):
        player = table.kiosks[seat] = floor.player(stack)
        table.dealer.post(table / "seats", seat=seat, amount=stack, card=player.card, pin=PIN)
    for seat in range(players + 1, players + guests + 1):
        table.dealer.post(table / "seats", seat=seat, amount=stack, paid_in="cash")
    floor.supervisor.post(table / "tracking", tracking=level)
    return table


def to_the_showdown(table, board=BOARD, bet=20):
    """Deal a live hold'em hand in which everybody puts in ``bet``, and checks it down."""
    table.dealer.post(table / "hands", button=max(table.stacks))
    table.act("deal_unseen")
    view = table.act("raise", amount=bet)
    streets = [board[:6], board[6:8], board[8:]]
    while True:
        turn = view["turns"][0]
        legal = [choice["action"] for choice in turn["actions"]]
        action = next((each for each in ("check", "call", "deal_board") if each in legal), None)
        if action is None:
            return view
        cards = {"cards": streets.pop(0)} if action == "deal_board" else {}
        view = table.dealer.post(table / "actions", turn=turn["id"], action=action, **cards)


def show_down(table, shown=BEATEN, board=BOARD, bet=20, *, pay=True):
    """Play a live hand in which these seats show, and the others muck. Return its number."""
    view = to_the_showdown(table, board, bet)
    for seat, cards in shown.items():
        table.act("show", seat=seat, cards=cards)
    for seat in set(table.stacks) - set(shown):
        table.act("muck", seat=seat)
    if pay:
        table.act("pay")
    return view["hand"]["number"]


def entered(hand, shown=BEATEN, board=BOARD, **more):
    """The body with which a dealer enters a hand's cards."""
    seats = [{"seat": seat, "cards": cards} for seat, cards in shown.items()]
    return {"hand": hand, "board": board, "shown": seats} | more


def notices(table, viewer=None):
    told = (viewer or table.floor.auditor).get(table / "promotions")["notices"]
    return [each["says"] for each in told]
