"""Players, and what protects them."""

from django.db import models


class Player(models.Model):
    """A registered player, who signs in with a card and a PIN."""

    name = models.CharField(max_length=100)
    card = models.CharField(max_length=32, unique=True)
    pin_hash = models.CharField(max_length=200)
    wrong_pins = models.PositiveSmallIntegerField(default=0)
    # So that a retried request with a wrong PIN is counted once.
    last_wrong_attempt = models.BinaryField(default=b"")
    excluded_until = models.DateTimeField(null=True)
    loss_limit = models.BigIntegerField(null=True)
    # A limit that is raised or lifted becomes this, but only from that gaming day.
    next_loss_limit = models.BigIntegerField(null=True)
    next_limit_from = models.DateField(null=True)

    def __str__(self) -> str:
        return f"player {self.pk}"


class CashTotal(models.Model):
    """The cash that a player has handed over, and been handed, in one gaming day."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField(db_index=True)
    cash_in = models.BigIntegerField(default=0)
    cash_out = models.BigIntegerField(default=0)
    flagged = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_total_a_day", fields=["player", "day"])]

    def __str__(self) -> str:
        return f"player {self.player_id} on {self.day}"
