"""Password hashing."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class FloorHasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum. Django's 100 MB a hash would stall play at a shift change."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
