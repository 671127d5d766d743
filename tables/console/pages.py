"""The bases of the console's pages: one that shows, and one that runs a command."""

import json
import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.generic import FormView, TemplateView
from django.views.generic.base import ContextMixin, View

from audit import receipts
from audit.actors import Actor, Role
from audit.policy.permissions import Permission, may, require
from audit.problems import FORBIDDEN, Refusal, one_transaction

from .session import actor_at
from .site import site


class _InConsole(ContextMixin, View):
    """What every page has: the permission that opens it, its title, and the site's menus."""

    permission: ClassVar[Permission]
    roles: ClassVar[Collection[Role]] = ()  # Those that hold the permission.
    title = ""

    def __init_subclass__(cls) -> None:
        if "permission" in vars(cls):
            cls.roles = cls.permission.roles

    @property
    def actor(self) -> Actor:
        return actor_at(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.actor.role not in self.roles:
            raise FORBIDDEN(f"This page is for: {', '.join(self.roles)}.")
        self.load(**kwargs)
        return super().dispatch(request, *args, **kwargs)

    def load(self, **path: Any) -> None:
        """Find what the page is about."""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**site.each_context(self.request), **kwargs)
        return context | {"title": self.title}


class Page(_InConsole, TemplateView):
    """A page that only shows something."""

    def get(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        return self.render_to_response(self.get_context_data())


class CommandPage(_InConsole, FormView):  # type: ignore[type-arg]
    """A page whose form runs one command. Subclasses implement ``run``.

    The form carries its own idempotency key, so that sending it twice acts once.
    """

    template_name = "console/command.html"
    form_class: type[forms.Form] = forms.Form
    # For a page that more may read than may send its form.
    form_permission: ClassVar[Permission | None] = None
    submit = "Save"
    cancel = "Cancel"
    about = ""

    def run(self, data: dict[str, Any]) -> str:
        """Call the service, and say what came of it."""
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        may_send = self.form_permission is None or may(self.actor, self.form_permission)
        return super().get_context_data(**kwargs, key=secrets.token_hex(16), may_send=may_send)

    def post(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        if self.form_permission:
            require(self.actor, self.form_permission)
        return super().post(request, *args, **path)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Run the command once for the form's key, and redirect or show the refusal."""
        request = self.request
        key = request.POST.get("key", "")
        if not (key.isascii() and key.isalnum() and len(key) <= 200):
            raise FORBIDDEN("The form is out of date. Go back, and reload it.")
        sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
        claim = receipts.Claim(self.actor.caller, key, (request.path, json.dumps(sent)))

        def act() -> bytes:
            return json.dumps([self.run(form.cleaned_data), self.get_success_url()]).encode()

        try:
            with one_transaction():
                answer, _ = receipts.once(claim, act)
        except Refusal as refusal:
            form.add_error(None, forms.ValidationError(_in_words(refusal), refusal.problem.code))
            return self.form_invalid(form)
        message, next_url = json.loads(answer)
        messages.success(request, message)
        return redirect(next_url)


def _in_words(refusal: Refusal) -> str:
    """Word a refusal for someone who is filling in a form."""
    if refusal.problem.code == "idempotency_key_reused":
        return "This form was sent before, with other values. Check them, and send it again."
    return refusal.detail.replace("_", " ") if refusal.problem.status == 422 else refusal.detail
