"""The archive files, and where in them each entry is. Only the database's owner adds to these."""

from django.contrib.postgres.fields import ArrayField
from django.db import models


class Archive(models.Model):
    """A file of all the entries from one position to another. Its play has left the database."""

    last = models.PositiveBigIntegerField(primary_key=True)
    first = models.PositiveBigIntegerField(unique=True)
    name = models.CharField(max_length=80)
    size = models.PositiveBigIntegerField()  # In bytes.
    sha256 = models.CharField(max_length=64)

    class Meta:
        ordering = ["last"]

    def __str__(self) -> str:
        return f"archive {self.name}"


class ArchivedBlock(models.Model):
    """A part of an archive that can be read by itself. Its entries are one whole subtree."""

    ENTRIES = 256

    last = models.PositiveBigIntegerField(primary_key=True)
    archive = models.ForeignKey(Archive, models.PROTECT, related_name="blocks")
    offset = models.PositiveBigIntegerField()
    length = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    # The hash of its subtree, and then of each larger one that ends with it.
    nodes = models.BinaryField()
    kinds = ArrayField(models.CharField(max_length=40))  # Of the play in it.

    def __str__(self) -> str:
        return f"the block that ends at position {self.last}"


class ArchivedStretch(models.Model):
    """Where a stretch of one table's play is: some entries in a row, of one hand at most."""

    last = models.PositiveBigIntegerField(primary_key=True)  # The last of its positions.
    chain = models.CharField(max_length=40)
    hand = models.PositiveBigIntegerField(null=True, db_index=True)
    first_seq = models.PositiveBigIntegerField()
    last_seq = models.PositiveBigIntegerField()
    positions = ArrayField(models.PositiveBigIntegerField())

    class Meta:
        indexes = [models.Index(name="archived_place", fields=["chain", "last_seq"])]

    def __str__(self) -> str:
        return f"{self.chain} #{self.first_seq} to #{self.last_seq}"
