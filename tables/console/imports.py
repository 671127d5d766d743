"""Importing players from a CSV file."""

import hashlib
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from audit.models import Staff
from audit.policy.permissions import Permission
from audit.problems import TOO_LARGE, Refusal
from payouts.api.imports import CSV_FILE, import_summary, import_view
from payouts.importing import imports
from payouts.importing.imports import Stage
from payouts.importing.options import DateOrder, DecimalMark, Encoding, Options

from .pages import CommandPage
from .to_sign import signing_url

_MOST_LISTED = 20
_FROM_THE_FILE = ("", "As the file shows")
_STAGES = {
    Stage.CHECKED: "Checked, and not confirmed yet",
    Stage.WAITING: "Waits for a second signature",
    Stage.POSTED: "Imported",
    Stage.REFUSED: "Refused",
    Stage.DROPPED: "Discarded",
}


class FileForm(forms.Form):
    """A file of players, and how to read it."""

    file = forms.FileField(widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}))
    encoding = forms.ChoiceField(choices=Encoding.choices, help_text="How the file was saved.")
    date_order = forms.ChoiceField(choices=[_FROM_THE_FILE, *DateOrder.choices], required=False)
    decimal_mark = forms.ChoiceField(choices=[_FROM_THE_FILE, *DecimalMark.choices], required=False)


class UploadFile(CommandPage):
    """The page that checks a file, and lists its faults or goes on to its preview."""

    permission = Permission.IMPORT_PLAYERS
    upload = CSV_FILE
    title = "Import players"
    template_name = "console/import_upload.html"
    form_class = FileForm
    submit = "Check the file"
    faults: dict[str, list[str]] | None = None

    def post(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        # The gateway cuts a longer form short, and half a file must not be read.
        if int(request.META.get("CONTENT_LENGTH") or 0) > self.upload.most_bytes:
            raise TOO_LARGE(self.upload.too_large)
        return super().post(request, *args, **path)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Add the file to what the form sent, so that another file is not taken for a repeat."""
        self.content = form.cleaned_data["file"].read()
        sent = self.request.POST.copy()
        sent["file"] = hashlib.sha256(self.content).hexdigest()
        self.request.POST = sent  # type: ignore[assignment]
        return super().form_valid(form)

    def run(self, data: dict[str, Any]) -> str:
        options = Options(data["encoding"], data["date_order"], data["decimal_mark"])
        try:
            file = imports.upload(self.actor, data["file"].name, self.content, options)
        except Refusal as refusal:
            self.faults = refusal.members.get("errors")
            raise
        self.success_url = reverse("admin:import", args=[file.pk])
        return "The file has no faults. Nobody is registered yet."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest = [
            import_summary(file) for file in imports.all_imports().order_by("-pk")[:_MOST_LISTED]
        ]
        return super().get_context_data(
            **kwargs, latest=[(file, _STAGES[file.stage]) for file in latest]
        )


class PreviewImport(CommandPage):
    """The page that shows how a file was read, where its uploader confirms or discards it."""

    permission = Permission.IMPORT_PLAYERS
    template_name = "console/import_preview.html"
    about = "If the count and the total are those of the other system, confirm them."
    submit = "Confirm, and ask for a signature"
    cancel = "Decide later"

    def load(self, **path: Any) -> None:
        self.file = import_view(path["number"])
        self.title = f"Import {self.file.file_name}"
        self.success_url = reverse("admin:import_players")

    def run(self, data: dict[str, Any]) -> str:
        if "discard" in self.request.POST:
            imports.discard(self.actor, self.file.id)
            return f"{self.file.file_name} is discarded."
        request = imports.confirm(self.actor, self.file.id)
        self.success_url = signing_url(request, self.request.path)
        return "Confirmed. Nobody is registered until a supervisor signs."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        may_confirm = self.file.stage == Stage.CHECKED and self.file.staff == self.actor.staff
        context = super().get_context_data(
            **kwargs,
            file=self.file,
            stage=_STAGES[self.file.stage],
            uploader=Staff.objects.filter(pk=self.file.staff or 0).first(),
        )
        return context | {"may_send": may_confirm}
