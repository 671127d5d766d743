"""Signing in to the console, and out."""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from audit.identity import staff
from audit.policy import bounds
from audit.problems import Refusal

from . import session


class SignInForm(forms.Form):
    """A user name and password, with a one-time code for those who use them."""

    username = forms.CharField(
        label="User name",
        max_length=bounds.USERNAME_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocapitalize": "none"}),
    )
    password = forms.CharField(
        max_length=bounds.PASSWORD_LENGTH, strip=False, widget=forms.PasswordInput
    )
    code = forms.CharField(
        label="One-time code, if you use one",
        max_length=bounds.ONE_TIME_CODE_LENGTH,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )


@method_decorator(never_cache, "dispatch")
class SignIn(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    """The page that signs a member of staff in, and begins their session."""

    template_name = "console/sign_in.html"
    form_class = SignInForm
    next_page = "admin:index"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, title="Sign in", site_header=settings.ROOM_NAME)

    def form_valid(self, form: SignInForm) -> HttpResponse:
        try:
            token, issued = staff.sign_in(**form.cleaned_data, attempt=secrets.token_hex())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            return self.form_invalid(form)
        session.begin(self.request, issued.staff, token)
        return super().form_valid(form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """End the session, and return to the sign-in page."""
    session.end(request)
    return redirect("admin:login")
