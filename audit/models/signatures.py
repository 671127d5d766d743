"""Requests for a second signature, and their answers. Both only grow, and both are logged."""

from django.db import models

from .watched import Watched


class SignatureRequest(Watched):
    """An act that waits for a second person, or once did."""

    kind = models.CharField(max_length=32)
    # What it is about, such as "jackpot:3", for finding the requests about one thing.
    subject = models.CharField(max_length=40, db_index=True)
    amount = models.BigIntegerField(null=True)
    details = models.JSONField()  # Ids and amounts, and never a person's details.
    asked_by = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"request {self.pk}"


class Signature(Watched):
    """The answer to a request: given, or refused for a reason."""

    request = models.OneToOneField(
        SignatureRequest, models.PROTECT, primary_key=True, related_name="signature"
    )
    given = models.BooleanField()
    reason = models.CharField(max_length=300, blank=True)
    staff = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"answer to request {self.pk}"
