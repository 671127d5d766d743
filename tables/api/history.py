"""Finished hands: as the table saw them, and opened for auditors."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import StreamingHttpResponse
from rest_framework import serializers

from audit.actors import Role
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.record import HandFilters
from audit.api.schema import Media
from audit.api.shapes import Body, Text
from audit.log import entries, search
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.models import HandRecord, HandSeat
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from audit.presenters import checked_hands
from audit.presenters.answers import Answer, Tracking
from audit.presenters.ledger import (
    AmendmentView,
    EntryView,
    LedgerRow,
    NetParts,
    amendment_view,
    checked_row,
    entry_view,
    net_parts,
)
from audit.presenters.proof import FAILS_ITS_CHECK
from audit.problems import FORBIDDEN, NOT_FOUND
from payouts.api.players import check_own

from .. import problems
from ..history import exports, recheck
from ..history.replay_changes import ReplayChange
from ..models import Table
from ..presenters.hand_view import HandView, finished_view
from ..presenters.past_hand_view import PastHandView, past_hand_view
from .fields import Cards

REPLAY_PROBLEMS = (
    NOT_FOUND,
    problems.REPLAY_REFUSED,
    problems.NEWER_VERSION,
    problems.FAILS_CHECK,
    *problems.CARD_PROBLEMS[:1],
)


class OpenedHand(LedgerRow):
    """A finished hand's whole record, for an auditor."""

    replaces: int | None
    """The void hand that this one was dealt in place of."""
    replaced_by: int | None
    view: HandView | None
    """With every card that the service ever knew. Null for an unverified hand."""
    notation: str | None
    """A hand file that `casino replay` reads."""
    terms: dict[str, Any] | None
    """The stakes, house options and pay table that were in force."""
    findings: list[recheck.Finding]
    """The automatic re-check."""
    entries: list[EntryView]
    """Each move and posting, with who made it and when."""
    amendments: list[AmendmentView] = []
    """The awards and corrections since it was paid, oldest first."""


class PlayedHand(Answer):
    """A hand that a player was dealt into, and what they won or lost in it."""

    hand: int
    table: int
    game: str
    status: str
    ended_at: datetime
    seat: int
    net: int
    """What they have won or lost in all. A later correction or award changes it."""
    parts: NetParts = NetParts()
    tracking: Tracking = "full"
    """At `seats` and `results` the play was not entered, and `net` leaves it out."""
    table_name: str = ""
    tournament: int | None = None
    """If there is one, `net` is its chips, and not money."""


class PlayedHands(Page):
    """A page of a player's hands."""

    results: list[PlayedHand]


class PlayerHands(Endpoint):
    @operation(
        "list_player_hands",
        permission=Permission.SEE_PLAYERS_HANDS,
        takes=PageQuery,
        gives=PlayedHands,
    )
    def get(self, call: Call, player_id: int) -> PlayedHands:
        """List the finished hands that a player was dealt into, with what each won or lost."""
        check_own(call, player_id)
        seats = HandSeat.objects.filter(player=player_id).select_related("record")
        struck = HandRecord.objects.filter(entries.has_entry(EntryKind.HAND_STRUCK))
        seats = seats.exclude(Exists(struck.filter(pk=OuterRef("record"))))
        page, cursor = page_of(seats, call.data, by="record_id")
        found = checked_hands.of_numbers(seat.record.hand for seat in page)
        nets = [found[seat.record.hand].result.seats[seat.seat] for seat in page]
        tables = Table.objects.filter(pk__in={seat.record.table for seat in page})
        names = dict(tables.values_list("pk", "name"))
        played = [
            PlayedHand(
                hand=seat.record.hand,
                table=seat.record.table,
                table_name=names.get(seat.record.table, ""),
                game=seat.record.game,
                status=seat.record.status,
                tracking=seat.record.tracking,
                tournament=seat.record.tournament,
                ended_at=seat.record.ended_at,
                seat=seat.seat,
                net=in_all.net,
                parts=net_parts(in_all),
            )
            for seat, in_all in zip(page, nets, strict=True)
        ]
        return PlayedHands(results=played, next=cursor)


class PastHand(Endpoint):
    @operation(
        "get_hand",
        permission=Permission.SEE_PAST_HANDS,
        gives=PastHandView,
        refuses=[NOT_FOUND, problems.NEWER_VERSION, problems.FAILS_CHECK],
    )
    def get(self, call: Call, number: int) -> PastHandView:
        """Look at a finished hand.

        A player sees the hands that they were dealt into, with their own cards even if they
        folded. Others' folded cards stay hidden. A dispute is private, so a seat's award is left
        out for whoever may not read its case.
        """
        finished = recheck.finished_hand(number)
        player = call.actor.player
        seats = finished.closed.data["seats"]
        own = [seat["seat"] for seat in seats if player and seat["player"] == player]
        if call.actor.role == Role.PLAYER and not own:
            raise FORBIDDEN(f"You were not dealt into hand {number}.")
        in_all = checked_hands.find(number).result.seats
        if call.actor.role == Role.PLAYER or not may(call.actor, Permission.SEE_CASES):
            for seat in in_all.keys() - own:
                in_all[seat].awards = 0
        # A seat that was named without its PIN is in the player's list, but its cards stay hidden.
        return past_hand_view(finished, finished.index_of(player), in_all)


class LedgerHand(Endpoint):
    @operation("open_hand", permission=Permission.AUDIT, gives=OpenedHand, refuses=[NOT_FOUND])
    def get(self, call: Call, number: int) -> OpenedHand:
        """Open a finished hand, with every card, move and posting."""
        hand = checked_hands.find(number)
        finished = recheck.play_of(hand)
        positions = entries.positions_of_hand(number)
        result = hand.result
        findings = recheck.findings_of(hand)
        row = checked_row(hand)
        row.faults = recheck.faults_of(hand, findings)
        if row.faults:
            row.proves = FAILS_ITS_CHECK
        view = None
        if finished:
            view = finished_view(finished, None, every_card=True, in_all=result.seats)
        return OpenedHand(
            **dict(row),
            replaces=recheck.replaced(hand),
            replaced_by=recheck.replacement(hand),
            view=view,
            notation=exports.notation(finished) if finished else None,
            terms=finished.started.data["terms"] if finished else None,
            findings=findings,
            entries=[
                entry_view(
                    entry, positions.get(entry.pk), intact=entry.pk not in hand.entries.altered
                )
                for entry in hand.entries.logged
            ],
            amendments=[amendment_view(each) for each in result.amendments],
        )


class Corrections(Body):
    """The changes with which to replay a hand."""

    swap = Cards(
        max_length=bounds.SWAP_LENGTH, required=False, help_text="Two cards to exchange throughout."
    )
    lines = serializers.ListField(
        child=Text(max_length=bounds.REPLAY_LINE_LENGTH, allow_blank=True),
        max_length=bounds.REPLAY_LINES.most,
        required=False,
        help_text="All the moves, in the notation. By default, those that were recorded.",
    )


class SeatDue(Answer):
    """What a seat has had, beside what the replay would pay it."""

    seat: int
    paid: int
    """Its net in all so far, corrections and awards included."""
    due: int
    """Its net in the replay, with its side bet and prize."""
    difference: int
    """What is left to pay it."""
    paid_parts: NetParts = NetParts()
    due_parts: NetParts = NetParts()


class WhatIf(Answer):
    """The result of a hand replayed with corrections."""

    lines: list[str]
    explanations: list[str]
    seats: list[SeatDue]
    changes: list[ReplayChange] = []
    """Each card or action that differs from the record."""


class ReplayHand(Endpoint):
    @operation(
        "replay_hand",
        permission=Permission.AUDIT,
        takes=Corrections,
        gives=WhatIf,
        refuses=REPLAY_PROBLEMS,
        example={"swap": "9h 9d"},
        acts=False,
    )
    def post(self, call: Call, number: int) -> WhatIf:
        """See what a hand would have paid with a corrected card or action. Nothing changes."""
        return WhatIf(**recheck.what_if(number, call.data.get("lines"), call.data.get("swap")))


class ExportQuery(HandFilters):
    """Which hands to export, and in what form."""

    form = serializers.ChoiceField(list(exports.FORMS), default="csv")


class Export(Endpoint):
    @operation(
        "export_ledger",
        permission=Permission.AUDIT,
        takes=ExportQuery,
        gives=Media(*(form.media_type for form in exports.FORMS.values())),
    )
    def get(self, call: Call) -> StreamingHttpResponse:
        """Export every hand that matches: as CSV, JSON Lines or notation. The export is logged."""
        asked = {name: str(value) for name, value in call.data.items()}
        record(ACCESS, call.actor, EntryKind.RECORD_HANDS_EXPORTED, asked)
        form = exports.FORMS[call.data["form"]]
        name = f"hand-{asked['hand']}" if "hand" in asked else "hands"
        return StreamingHttpResponse(
            exports.export(search.hands(call.data), form),
            content_type=f"{form.media_type}; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}.{call.data["form"]}"'},
        )
