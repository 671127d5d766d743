"""The base of every answer, and the turns that a refusal carries."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    """The base of every JSON answer. The docstrings of its fields are published in the schema."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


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
