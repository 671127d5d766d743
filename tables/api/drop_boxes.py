"""The count room."""

from datetime import datetime

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND, NOT_INDEPENDENT
from payouts.api.fields import Asked, money
from payouts.problems import WRONG_STAGE

from ..pit import drop_boxes


class BoxCountBody(Body):
    """What a drop box holds."""

    cash = money(0)


class BoxView(Answer):
    """A sealed drop box. Nothing says what it should hold."""

    id: int
    label: str
    table: int
    sealed_at: datetime
    dealer: int


class BoxList(Answer):
    results: list[BoxView]


class Boxes(Endpoint):
    @operation("list_boxes", permission=Permission.SEE_CAGE, gives=BoxList)
    def get(self, call: Call) -> BoxList:
        """List the drop boxes that have yet to be counted and signed for."""
        boxes = drop_boxes.uncounted()
        return BoxList(results=[BoxView.model_validate(box, from_attributes=True) for box in boxes])


class CountBox(Endpoint):
    @operation(
        "count_box",
        permission=Permission.COUNT_CASH,
        takes=BoxCountBody,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE, NOT_INDEPENDENT],
        example={"cash": 140000},
    )
    def post(self, call: Call, number: int) -> Asked:
        """Enter a blind count of a box. A supervisor counts it again, and signs."""
        return Asked(request=drop_boxes.count(call.actor, number, **call.data).pk)
