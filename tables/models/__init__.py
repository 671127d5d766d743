"""Tables, seats and devices. The services change them; the log holds their history."""

from .devices import Device
from .monitoring import Heartbeat, Timing
from .rotations import Rotation
from .seats import Seat, Sitting, Wait
from .tables import Table

__all__ = ["Device", "Heartbeat", "Rotation", "Seat", "Sitting", "Table", "Timing", "Wait"]
