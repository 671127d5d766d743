"""Files of players and their opening balances, from the room's earlier system."""

from django.db import models

from audit.models import Watched


class PlayerImport(Watched):
    """A checked file of players. Its rows are kept, encrypted, until it is posted or given up."""

    file_name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, db_index=True)  # Of its rows, however it was saved.
    rows = models.BinaryField(null=True)
    count = models.PositiveIntegerField()
    total = models.BigIntegerField()
    staff = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField()
    posted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"import {self.pk}"
