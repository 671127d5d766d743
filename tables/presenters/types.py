"""The types that a table's answers share with its requests."""

from typing import Annotated, Any

from audit.presenters.answers import shared_type

STAKES = shared_type(
    "Stakes", type="object", additionalProperties={"type": "integer", "format": "int64"}
)
HOUSE = shared_type("HouseOptions", type="object", additionalProperties=True)
CHIP_COUNTS = shared_type("ChipCounts", type="object", additionalProperties={"type": "integer"})

Stakes = Annotated[dict[str, int], STAKES]
HouseOptions = Annotated[dict[str, Any], HOUSE]
ChipCounts = Annotated[dict[str, int], CHIP_COUNTS]

ActionName = Annotated[str, shared_type("ActionBodyActionEnum")]
RoundAction = Annotated[str, shared_type("RoundAction")]
ReportKind = Annotated[str, shared_type("ReportKind")]
TableKind = Annotated[str, shared_type("TableKind")]
Mix = Annotated[str, shared_type("MixEnum")]
DeviceKind = Annotated[str, shared_type("DeviceKind")]
SlipKind = Annotated[str, shared_type("SlipKind")]
