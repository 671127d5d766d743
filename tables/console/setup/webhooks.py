"""Setting up webhooks, and reading their delivery logs."""

from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit.api.paging import page_of
from audit.policy import bounds
from audit.policy.permissions import Permission

from ...feed.events import TYPES
from ...models import Webhook
from ...templatetags.floor import words
from ...webhooks import setup
from ..fields import IdField
from ..pages import CommandPage, Page
from ..searches import Search

_PAGE_SIZE = 50


class NewWebhook(forms.Form):
    """A receiver, and which events it is to get."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    url = forms.CharField(
        label="Address",
        max_length=bounds.URL_LENGTH,
        help_text="Such as https://example.com/events",
    )
    after = IdField(
        0,
        label="Begin after position",
        required=False,
        help_text="Leave it blank to begin from now.",
    )
    types = forms.MultipleChoiceField(
        label="Events",
        choices=[(name, words(name)) for name in TYPES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Choose none to send them all.",
    )


class Webhooks(Page):
    """The page that lists the webhooks."""

    permission = Permission.SEE_SET_UP
    title = "Webhooks"
    template_name = "console/webhooks.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rows = [(each, each.deliveries.last()) for each in Webhook.objects.order_by("name")]
        return super().get_context_data(**kwargs, rows=rows)


class AddWebhook(CommandPage):
    """The page that adds a webhook, and shows its secret once."""

    permission = Permission.SET_UP_INTEGRATIONS
    title = "Add a webhook"
    about = (
        "The receiver learns who sits where, by number, and what each seat bets and wins. "
        "It is sent no names and no hidden cards."
    )
    submit = "Add the webhook"
    template_name = "console/add_webhook.html"
    form_class = NewWebhook
    success_url = reverse_lazy("admin:webhooks")

    def run(self, data: dict[str, Any]) -> str:
        webhook, secret = setup.add_webhook(self.actor, **data)
        return f"Give this signing secret to {webhook.name}. Shown once: {secret}"


class Deliveries(Page):
    """The page of one webhook, with its delivery log, newest first."""

    permission = Permission.SEE_SET_UP
    template_name = "console/webhook.html"

    def load(self, **path: Any) -> None:
        self.webhook = setup.find_webhook(path["webhook_id"])
        self.title = self.webhook.name

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        paging = Search(self.request.GET)
        query = paging.query() if paging.is_valid() else {}
        query |= {"order": "newest", "limit": _PAGE_SIZE}
        rows, cursor = page_of(self.webhook.deliveries.all(), query)
        return super().get_context_data(**kwargs, webhook=self.webhook, rows=rows, cursor=cursor)


class _Change(CommandPage):
    """The base of the pages that confirm a change to one webhook."""

    permission = Permission.SET_UP_INTEGRATIONS

    def load(self, **path: Any) -> None:
        self.webhook = setup.find_webhook(path["webhook_id"])
        self.title = f"{self.submit} {self.webhook.name}"

    def get_success_url(self) -> str:
        return reverse("admin:webhook", args=[self.webhook.pk])


class Pause(_Change):
    about = "Nothing is sent until it is resumed. It keeps its place, and misses nothing."
    submit = "Pause"

    def run(self, data: dict[str, Any]) -> str:
        setup.pause(self.actor, self.webhook.pk)
        return f"{self.webhook.name} is paused."


class Resume(_Change):
    about = "Sending starts again at once, with the first event that it has not accepted."
    submit = "Resume"

    def run(self, data: dict[str, Any]) -> str:
        setup.resume(self.actor, self.webhook.pk)
        return f"{self.webhook.name} is resumed."


class Remove(_Change):
    about = "Its secret and its delivery log are deleted, and nothing more is sent."
    submit = "Remove"

    def get_success_url(self) -> str:
        return reverse("admin:webhooks")

    def run(self, data: dict[str, Any]) -> str:
        setup.remove(self.actor, self.webhook.pk)
        return f"{self.webhook.name} is removed."
