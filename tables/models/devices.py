"""Kiosks, shoes and lobby boards."""

from django.db import models
from django.db.models.functions import Now

from audit.models import Watched
from payouts.models import Player

from .tables import Table


class Device(Watched):
    """A kiosk, a card-reading shoe or a lobby board. Its code and token are stored as hashes."""

    class Kind(models.TextChoices):
        KIOSK = "kiosk"
        SHOE = "shoe"
        BOARD = "board", "Lobby board"

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField(max_length=8, choices=Kind)
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="shoes")
    code_hash = models.BinaryField(unique=True)
    code_expires_at = models.DateTimeField()
    enrolment = models.BinaryField(null=True)  # The attempt that used the code.
    token_hash = models.BinaryField(null=True, unique=True)
    has_note_acceptor = models.BooleanField(default=False, db_default=False)
    revoked = models.BooleanField(default=False)
    player = models.OneToOneField(Player, models.PROTECT, null=True, blank=True, related_name="+")
    active_at = models.DateTimeField(db_default=Now())  # When its player last used it.

    def __str__(self) -> str:
        return self.name
