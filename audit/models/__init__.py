"""The models of staff, the log, the hand ledger and disputes."""

from .disputes import Dispute, DisputeEvent
from .ledger import HandRecord, HandSeat, LogIndex
from .log import Alarm, Chain, Entry, Seal, SignedCheckpoint, Unsealed
from .staff import Receipt, Staff, StaffToken

__all__ = [
    "Alarm",
    "Chain",
    "Dispute",
    "DisputeEvent",
    "Entry",
    "HandRecord",
    "HandSeat",
    "LogIndex",
    "Receipt",
    "Seal",
    "SignedCheckpoint",
    "Staff",
    "StaffToken",
    "Unsealed",
]
