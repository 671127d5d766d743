"""Staff, their tokens, and everybody's receipts."""

from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from ..actors import STAFF, Actor, Role
from .watched import Watched, WatchedQuerySet


class StaffManager(UserManager["Staff"]):
    """Django's manager of users, with writes that are logged."""

    use_in_migrations = False

    def get_queryset(self) -> WatchedQuerySet["Staff"]:
        return WatchedQuerySet(self.model, using=self._db)


class Staff(AbstractUser, Watched):
    """A member of staff. Each has one role, so that nobody can countersign their own work."""

    role = models.CharField(max_length=16, choices=[(role.value, role.title()) for role in STAFF])
    badge = models.CharField(max_length=32, null=True, blank=True, unique=True)
    pin_hash = models.CharField(max_length=200, blank=True)
    wrong_pins = models.PositiveSmallIntegerField(default=0)
    failed_sign_ins = models.PositiveSmallIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)
    totp_secret = models.BinaryField(null=True)  # Encrypted.
    totp_step = models.PositiveBigIntegerField(default=0)  # That of the last code used.

    objects: ClassVar[StaffManager] = StaffManager()

    class Meta:
        verbose_name_plural = "staff"
        constraints = [
            models.CheckConstraint(
                name="staff_has_a_role", condition=models.Q(role__in=[r.value for r in STAFF])
            )
        ]

    @property
    def actor(self) -> Actor:
        return Actor(Role(self.role), staff=self.pk)


class StaffToken(Watched):
    """One sign-in of a member of staff. Only the hash of its bearer token is kept."""

    staff = models.ForeignKey(Staff, models.CASCADE, related_name="tokens")
    hash = models.BinaryField(unique=True)
    # The sign-in that issued it. Repeating that sign-in replaces this token.
    attempt = models.BinaryField(unique=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"token of staff {self.staff_id}"


class Receipt(models.Model):
    """The first answer to a command. It is outside the record, and expires."""

    caller = models.CharField(max_length=40)
    key = models.CharField(max_length=200)
    fingerprint = models.BinaryField()
    answer = models.BinaryField()
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="receipt_key", fields=["caller", "key"])]

    def __str__(self) -> str:
        return f"receipt of {self.caller}"
