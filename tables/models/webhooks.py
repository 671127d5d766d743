"""Webhooks, and their latest deliveries. Neither is part of the record."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from audit.models import Watched
from audit.policy import bounds


class Webhook(Watched):
    """A receiver of the feed, and how far it has got. It needs no queue: the log is one."""

    name = models.CharField(max_length=bounds.NAME_LENGTH, unique=True)
    url = models.CharField(max_length=bounds.URL_LENGTH)
    types = ArrayField(models.CharField(max_length=40))  # Empty for all.
    secret = models.BinaryField()  # Encrypted.
    paused = models.BooleanField(default=False)
    position = models.PositiveBigIntegerField()  # It has accepted every event up to here.
    failures = models.PositiveIntegerField(default=0)  # Since its last success.
    due_at = models.DateTimeField()  # Nothing is sent before this.
    # While this lies ahead, one sender has the webhook to itself, and holds no lock for that.
    leased_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Delivery(models.Model):
    """One attempt to send one event."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    position = models.PositiveBigIntegerField()
    type = models.CharField(max_length=40)
    at = models.DateTimeField()
    milliseconds = models.PositiveIntegerField()
    status = models.PositiveSmallIntegerField(null=True)  # Null if there was no answer.
    error = models.CharField(max_length=200, blank=True)  # Blank if the event was accepted.

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"delivery of position {self.position}"
