"""The base of every answer, and the turns that a refusal carries."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, WithJsonSchema

SHARED = "x-shared-type"
MINIMAL_JSON = "application/vnd.casino.minimal+json"


def shared_type(name: str, **schema: Any) -> WithJsonSchema:
    """Annotate a field as being of a named type, which requests take too.

    A generated client can then pass the value back as it is. ``schema`` defines the type, unless
    it is an enum that some request defines. ``audit.api.shared_types`` makes the reference.
    """
    return WithJsonSchema(schema | {SHARED: name})


Tracking = Annotated[str, shared_type("TrackingEnum")]


class Answer(BaseModel):
    """The base of every JSON answer. The docstrings of its fields are published in the schema."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class MinimalAnswer(Answer):
    """The base of an answer to `Prefer: return=minimal`, which has a media type of its own."""

    minimal: Literal[True] = True


class OpenTurn(Answer):
    """A decision that a table is waiting for."""

    id: str
    """Names one decision of one seat, or of the dealer. It is never used again."""
    seat: int | None
    """Null for the dealer's turn."""
    deadline: datetime | None
    """When the system will act, time bank included. Null until a live dealer calls the clock."""
    bank_from: datetime | None
    """When the clock runs out and the time bank starts."""
