"""What an auditor keeps of the proof, as files, and how far each witness has cosigned."""

from datetime import datetime

from django.http import HttpResponse
from django.utils import timezone

from ..log import checkpoints, cosignatures, tree
from ..log.cosignatures import WitnessState
from ..policy.permissions import Permission
from ..presenters.answers import Answer
from ..problems import NOT_FOUND
from .endpoint import Call, Endpoint, operation
from .schema import Media


class WitnessView(Answer):
    """An outside witness, and how far it has cosigned the log."""

    name: str
    public_key: str
    """For comparison. An auditor takes the key from whoever runs the witness."""
    state: WitnessState
    """`refused` is the grave one: the witness holds a history that the log did not grow from."""
    trouble: str | None
    """The text of its alarm, if one stands."""
    size: int
    """How many entries it has cosigned."""
    behind: int
    """How many sealed entries it has not."""
    at: datetime | None
    """When it last cosigned, by its own clock."""
    note: str | None
    """The last checkpoint that it cosigned, with its cosignature."""


class WitnessList(Answer):
    """The witnesses that checkpoints are sent to."""

    results: list[WitnessView]


def witness_views() -> list[WitnessView]:
    """Describe each witness, for the API and the Proof page."""
    standings = cosignatures.standings()
    sealed = tree.size()
    views = []
    for each in standings:
        size = each.checkpoint.size if each.checkpoint else 0
        view = WitnessView(
            name=each.key.name,
            public_key=str(each.key),
            state=each.state,
            trouble=each.trouble,
            size=size,
            behind=max(0, sealed - size),
            at=each.at,
            note=each.checkpoint.note if each.checkpoint else None,
        )
        views.append(view)
    return views


def _text_file(name: str, text: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


class Witnesses(Endpoint):
    @operation("list_witnesses", permission=Permission.SEE_REPORTS, gives=WitnessList)
    def get(self, call: Call) -> WitnessList:
        """List the outside witnesses, and how far each has cosigned."""
        return WitnessList(results=witness_views())


class PublicKeyFile(Endpoint):
    @operation("export_public_key", permission=Permission.SEE_ROOM, gives=Media("text/plain"))
    def get(self, call: Call) -> HttpResponse:
        """Get the log's public keys as a file for `casino verify --public-key`.

        It has one to a line: the key in use, and then any that signed before it.
        """
        keys = "".join(f"{key}\n" for key in checkpoints.public_keys())
        return _text_file("public-key.txt", keys)


class CheckpointsFile(Endpoint):
    @operation(
        "export_checkpoints",
        permission=Permission.AUDIT,
        gives=Media("text/plain"),
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call) -> HttpResponse:
        """Get checkpoints as a file for `casino verify --checkpoints`.

        It has the last of each day, today's included, and the last that each witness cosigned.
        """
        cosigned = [each.checkpoint.note for each in cosignatures.standings() if each.checkpoint]
        notes = checkpoints.last_of_each_day() + cosigned
        if not notes:
            raise NOT_FOUND("No checkpoint has been signed yet.")
        name = f"checkpoints-{timezone.localtime():%Y-%m-%dT%H%M%S}.txt"
        return _text_file(name, "\n".join(notes))
