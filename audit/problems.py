"""Refusals: each has a stable code for programs, and a sentence for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction

CATALOGUE: dict[str, "Problem"] = {}


@dataclass(frozen=True)
class Problem:
    """A kind of refusal. Call it to make one: ``raise NOT_FOUND("There is no table 9.")``."""

    code: str
    status: int
    title: str
    # Whatever was written before the refusal is committed: a wrong PIN must still be counted.
    recorded: bool = False

    def __post_init__(self) -> None:
        if CATALOGUE.setdefault(self.code, self) is not self:
            raise ValueError(f"The problem code {self.code} is taken.")

    def __call__(self, detail: str, **members: Any) -> "Refusal":
        return Refusal(self, detail, members)


class Refusal(Exception):
    """A refused request: its kind, a sentence, and any further members of the answer."""

    def __init__(self, problem: Problem, detail: str, members: dict[str, Any]) -> None:
        super().__init__(detail)
        self.problem = problem
        self.detail = detail
        self.members = members


@contextmanager
def one_transaction() -> Iterator[None]:
    """Commit the block or none of it. Only a *recorded* refusal commits, and is then raised."""
    recorded = None
    with transaction.atomic():
        try:
            yield
        except Refusal as refusal:
            if not refusal.problem.recorded:
                raise
            recorded = refusal
    if recorded:
        raise recorded


MALFORMED = Problem("malformed_body", 400, "The body is not a JSON object")
INVALID = Problem("invalid_request", 400, "A field is missing, unknown or out of range")
KEY_REQUIRED = Problem("idempotency_key_required", 400, "A command needs an Idempotency-Key")
NOT_SIGNED_IN = Problem("not_authenticated", 401, "The token is missing, expired or revoked")
BAD_CREDENTIALS = Problem("bad_credentials", 401, "Wrong user name or password", recorded=True)
CODE_NEEDED = Problem("code_required", 401, "The account needs a one-time code too")
SIGN_IN_LOCKED = Problem("sign_in_locked", 401, "Too many failed sign-ins", recorded=True)
FORBIDDEN = Problem("forbidden", 403, "This role may not do this")
NOT_INDEPENDENT = Problem("not_independent", 403, "The second signature must be another person's")
NO_PLAYER = Problem("player_required", 403, "No player is signed in at this kiosk")
BAD_BADGE = Problem("bad_badge", 403, "Wrong badge or PIN", recorded=True)
NOT_FOUND = Problem("not_found", 404, "There is no such thing")
WRONG_METHOD = Problem("method_not_allowed", 405, "The route does not take this method")
NAME_TAKEN = Problem("name_taken", 409, "The name or number is in use")
CASE_STATE = Problem("wrong_case_state", 409, "The case is not at that stage")
DECIDED = Problem("already_decided", 409, "The request has been signed or refused")
TOO_LARGE = Problem("body_too_large", 413, "The body is too large")
NOT_JSON = Problem("unsupported_media_type", 415, "The body must be application/json")
KEY_REUSED = Problem("idempotency_key_reused", 422, "The key was used for another request")
TOO_MANY = Problem("too_many_requests", 429, "Too many requests, or too many streams")
SERVER_ERROR = Problem("server_error", 500, "The service failed")
UNAVAILABLE = Problem("unavailable", 503, "The database is away or busy: retry with the same key")
ARCHIVE_UNREADABLE = Problem("archive_unreadable", 503, "An archive file is missing or altered")
