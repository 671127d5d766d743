"""Kiosks and shoes."""

from django.db import models

from payouts.models import Player

from .tables import Table


class Device(models.Model):
    """A kiosk, or a card-reading shoe. Its code and its token are stored only as hashes."""

    class Kind(models.TextChoices):
        KIOSK = "kiosk"
        SHOE = "shoe"

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField(max_length=8, choices=Kind)
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="shoes")
    code_hash = models.BinaryField(unique=True)
    code_expires_at = models.DateTimeField()
    enrolment = models.BinaryField(null=True)  # The attempt that used the code.
    token_hash = models.BinaryField(null=True, unique=True)
    revoked = models.BooleanField(default=False)
    player = models.OneToOneField(Player, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.name
