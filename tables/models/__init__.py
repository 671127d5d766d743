"""Tables, seats and devices. The services change them; the log holds their history."""

from .comps import CompLine, CompRate
from .devices import Device
from .monitoring import Heartbeat, Timing
from .promotions import Claim, Fund, FundVersion, Pool, PoolHit, Prize
from .ratings import RatedTime
from .review import ReviewDecision, ReviewItem
from .rotations import Rotation
from .seats import Seat, Sitting
from .tables import Table
from .tournaments import Entrant, EntrantMoney, Tournament, TournamentTemplate
from .waits import Interest, MustMove, Wait
from .webhooks import Delivery, Webhook

__all__ = [
    "Claim",
    "CompLine",
    "CompRate",
    "Delivery",
    "Device",
    "Entrant",
    "EntrantMoney",
    "Fund",
    "FundVersion",
    "Heartbeat",
    "Interest",
    "MustMove",
    "Pool",
    "PoolHit",
    "Prize",
    "RatedTime",
    "ReviewDecision",
    "ReviewItem",
    "Rotation",
    "Seat",
    "Sitting",
    "Table",
    "Timing",
    "Tournament",
    "TournamentTemplate",
    "Wait",
    "Webhook",
]
