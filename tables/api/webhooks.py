"""The routes that set up webhooks and show their deliveries, and what a receiver is sent."""

from datetime import datetime

from drf_spectacular.utils import OpenApiResponse, OpenApiWebhook, extend_schema
from pydantic import RootModel
from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Done, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND

from ..feed.events import TYPES, FeedEvent
from ..models import Webhook
from ..webhooks import setup


class NewWebhook(Body):
    """A receiver, and which events it is to get."""

    name = Text(max_length=bounds.NAME_LENGTH)
    url = Text(max_length=bounds.URL_LENGTH)
    types = serializers.ListField(
        child=serializers.ChoiceField(TYPES),
        max_length=len(TYPES),
        required=False,
        help_text="By default all, with any that a later release adds.",
    )
    after = Whole(0, required=False, help_text="The position to begin after. By default, now.")


class WebhookView(Answer):
    """A receiver of the feed."""

    id: int
    name: str
    url: str
    types: list[str]
    """Empty for all."""
    paused: bool
    position: int
    """It has accepted every one of its events up to this position."""
    failures: int
    """How many attempts have failed since the last success."""
    retry_at: datetime | None
    """When the next attempt is due, if the last one failed."""


class WebhookList(Answer):
    """All the webhooks, oldest first."""

    results: list[WebhookView]


class IssuedWebhook(Answer):
    """A new webhook, and its signing secret."""

    webhook: WebhookView
    secret: str
    """For a Standard Webhooks library. It is shown only this once."""


class DeliveryView(Answer):
    """One attempt to send one event."""

    position: int
    type: str
    at: datetime
    milliseconds: int
    status: int | None
    """The receiver's HTTP status, or null if it gave none."""
    error: str | None
    """Why it failed, in words, or null if the event was accepted."""


class DeliveryPage(Page):
    """A page of a webhook's delivery log."""

    results: list[DeliveryView]


class WebhookMessage(RootModel[FeedEvent]):
    """One event of the feed."""


# Listed in SPECTACULAR_SETTINGS.
FEED_EVENT = OpenApiWebhook(
    "feed_event",
    extend_schema(
        summary="Receive an event of the feed",
        description="It is signed as Standard Webhooks specifies, by the headers `webhook-id`, "
        "`webhook-timestamp` and `webhook-signature`.",
        request=WebhookMessage,
        responses={
            "2XX": OpenApiResponse(description="Accepted. The next event follows."),
            "410": OpenApiResponse(description="The webhook is paused."),
            "default": OpenApiResponse(description="The same event is sent again, later."),
        },
    ),
)


def _webhook_view(webhook: Webhook) -> WebhookView:
    return WebhookView(
        id=webhook.pk,
        name=webhook.name,
        url=webhook.url,
        types=webhook.types,
        paused=webhook.paused,
        position=webhook.position,
        failures=webhook.failures,
        retry_at=webhook.due_at if webhook.failures and not webhook.paused else None,
    )


class Webhooks(Endpoint):
    """The routes that list and add webhooks."""

    @operation("list_webhooks", permission=Permission.SEE_SET_UP, gives=WebhookList)
    def get(self, call: Call) -> WebhookList:
        """List the webhooks, and how far each has got."""
        return WebhookList(results=[_webhook_view(each) for each in Webhook.objects.order_by("pk")])

    @operation(
        "add_webhook",
        permission=Permission.SET_UP_INTEGRATIONS,
        takes=NewWebhook,
        gives=IssuedWebhook,
        status=201,
        refuses=[NAME_TAKEN],
        example={"name": "Loyalty scheme", "url": "https://loyalty.example/events"},
    )
    def post(self, call: Call) -> IssuedWebhook:
        """Add a webhook, and get its signing secret.

        The address must be public and use https, unless the operator has allowed its network.
        """
        webhook, secret = setup.add_webhook(call.actor, **call.data)
        return IssuedWebhook(webhook=_webhook_view(webhook), secret=secret)


class Deliveries(Endpoint):
    @operation(
        "list_deliveries",
        permission=Permission.SEE_SET_UP,
        takes=PageQuery,
        gives=DeliveryPage,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, webhook_id: int) -> DeliveryPage:
        """List a webhook's last thousand attempts."""
        page, cursor = page_of(setup.find_webhook(webhook_id).deliveries.all(), call.data)
        views = [
            DeliveryView(
                position=each.position,
                type=each.type,
                at=each.at,
                milliseconds=each.milliseconds,
                status=each.status,
                error=each.error or None,
            )
            for each in page
        ]
        return DeliveryPage(results=views, next=cursor)


class Pause(Endpoint):
    @operation(
        "pause_webhook",
        permission=Permission.SET_UP_INTEGRATIONS,
        gives=WebhookView,
        refuses=[NOT_FOUND],
    )
    def post(self, call: Call, webhook_id: int) -> WebhookView:
        """Stop sending to a webhook. It keeps its place, and misses nothing."""
        return _webhook_view(setup.pause(call.actor, webhook_id))


class Resume(Endpoint):
    @operation(
        "resume_webhook",
        permission=Permission.SET_UP_INTEGRATIONS,
        gives=WebhookView,
        refuses=[NOT_FOUND],
    )
    def post(self, call: Call, webhook_id: int) -> WebhookView:
        """Send to a webhook again at once, be it paused or waiting after a failure."""
        return _webhook_view(setup.resume(call.actor, webhook_id))


class Remove(Endpoint):
    @operation(
        "remove_webhook", permission=Permission.SET_UP_INTEGRATIONS, gives=Done, refuses=[NOT_FOUND]
    )
    def post(self, call: Call, webhook_id: int) -> Done:
        """Delete a webhook, with its secret and its delivery log."""
        setup.remove(call.actor, webhook_id)
        return Done()
