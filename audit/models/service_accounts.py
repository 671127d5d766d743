"""The accounts of other vendors' programs."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from ..actors import Actor, Role
from ..policy import bounds
from .staff import Staff
from .watched import Watched


class ServiceAccount(Watched):
    """A program's name, scopes and token. A revoked one stays, as the log names it by its id."""

    name = models.CharField(max_length=bounds.NAME_LENGTH, unique=True)
    scopes = ArrayField(models.CharField(max_length=20))
    token_hash = models.BinaryField(null=True, unique=True)  # Null once it is revoked.
    added_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    added_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> Actor:
        return Actor(Role.SERVICE, service=self.pk, scopes=frozenset(self.scopes))
