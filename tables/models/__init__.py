"""Tables, seats and devices. The services change them; the log holds their history."""

from .comps import CompLine, CompRate
from .devices import Device
from .monitoring import Heartbeat, Timing
from .ratings import RatedTime
from .review import ReviewDecision, ReviewItem
from .rotations import Rotation
from .seats import Seat, Sitting
from .tables import Table
from .waits import Interest, MustMove, Wait
from .webhooks import Delivery, Webhook

__all__ = [
    "CompLine",
    "CompRate",
    "Delivery",
    "Device",
    "Heartbeat",
    "Interest",
    "MustMove",
    "RatedTime",
    "ReviewDecision",
    "ReviewItem",
    "Rotation",
    "Seat",
    "Sitting",
    "Table",
    "Timing",
    "Wait",
    "Webhook",
]
