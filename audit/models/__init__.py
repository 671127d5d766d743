"""The models of staff, the log, the hand ledger, disputes and second signatures."""

from .archives import Archive, ArchivedBlock, ArchivedStretch
from .disputes import Dispute, DisputeEvent
from .ledger import HandRecord, HandSeat, LogIndex
from .log import Alarm, Chain, Cosignature, Entry, Seal, SignedCheckpoint, Unsealed
from .service_accounts import ServiceAccount
from .signatures import Signature, SignatureRequest
from .staff import Receipt, Staff, StaffToken
from .watched import RowChange, RowSalt, Watched

__all__ = [
    "Alarm",
    "Archive",
    "ArchivedBlock",
    "ArchivedStretch",
    "Chain",
    "Cosignature",
    "Dispute",
    "DisputeEvent",
    "Entry",
    "HandRecord",
    "HandSeat",
    "LogIndex",
    "Receipt",
    "RowChange",
    "RowSalt",
    "Seal",
    "ServiceAccount",
    "Signature",
    "SignatureRequest",
    "SignedCheckpoint",
    "Staff",
    "StaffToken",
    "Unsealed",
    "Watched",
]
