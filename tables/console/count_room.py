"""The count room: the drop boxes that are sealed, and counting one."""

from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit.policy.permissions import Permission

from ..inbox.sources import Sources
from ..pit import drop_boxes
from ..state.table_state import find_table
from .fields import MoneyField
from .pages import CommandPage, Page
from .to_sign import signing_url


class CountRoom(Page):
    """The page that lists the boxes to count. It does not say what they should hold."""

    permission = Permission.SEE_CAGE
    title = "Count room"
    template_name = "console/count_room.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        known = Sources()
        boxes = [
            (box, known.tables[box.table], known.names[box.dealer], drop_boxes.waiting_count(box))
            for box in drop_boxes.uncounted()
        ]
        return super().get_context_data(**kwargs, boxes=boxes)


class BoxForm(forms.Form):
    """What a drop box holds."""

    cash = MoneyField(0, label="Cash in the box")


class CountBox(CommandPage):
    """The page where the first of two people enters a box's count."""

    permission = Permission.COUNT_CASH
    submit = "Enter the count"
    about = "Open the box with the supervisor who is to count it again and sign."
    form_class = BoxForm
    success_url: Any = reverse_lazy("admin:count_room")

    def load(self, **path: Any) -> None:
        box = drop_boxes.find_box(path["box"])
        self.title = f"Count {box}, from {find_table(box.table).name}"

    def run(self, data: dict[str, Any]) -> str:
        request = drop_boxes.count(self.actor, self.kwargs["box"], **data)
        self.success_url = signing_url(request, reverse("admin:count_room"))
        return "The count stands when a second person has signed it."
