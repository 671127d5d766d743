"""A player's comps: the balance, redeeming some at the cage, and reversing a line."""

from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from audit import days, signatures
from audit.actors import Actor
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_INDEPENDENT
from payouts import players, protection
from payouts.currency import money_refusal, show
from payouts.problems import INSUFFICIENT_FUNDS, WRONG_STAGE

from ..models import CompLine, CompRate

Kind = CompLine.Kind
ENTRY_KINDS: dict[str, EntryKind] = {
    Kind.EARNED: EntryKind.COMPS_EARNED,
    Kind.REDEEMED: EntryKind.COMPS_REDEEMED,
    Kind.REVERSAL: EntryKind.COMPS_REVERSED,
}


def lines_of(player_id: int) -> QuerySet[CompLine]:
    """Return the lines that change a player's comps, with those of records merged into theirs."""
    kept = players.find_player(player_id).merged_into_id or player_id
    own = CompLine.objects.filter(Q(player=kept) | Q(player__merged_into=kept))
    return own.exclude(amount=0).select_related("reversal")


def balance_of(player_id: int) -> int:
    """Return a player's comps. They are below zero if some that were spent have been reversed."""
    total: int = lines_of(player_id).aggregate(sum=Sum("amount", default=0))["sum"]
    return total


def balance_if_given(player_id: int) -> int | None:
    """Return a player's comps, or ``None`` in a room that has never given any."""
    return balance_of(player_id) if CompRate.objects.exists() else None


def find_line(number: int) -> CompLine:
    return find(CompLine.objects.select_related("player", "reversal"), number, "comp line")


def add_line(journal: Journal, kind: Kind, player_id: int, amount: int, **more: Any) -> CompLine:
    """Store and log a line. It is the journal's actor's, unless ``more`` names other ``staff``."""
    now = timezone.now()
    more.setdefault("staff", journal.actor.staff)
    line = CompLine.objects.create(
        kind=kind, player_id=player_id, amount=amount, at=now, day=days.day_of(now), **more
    )
    journal.write(ENTRY_KINDS[kind], as_logged(line))
    return line


def as_logged(line: CompLine) -> dict[str, Any]:
    """Return the data of a line's entry."""
    return {
        "line": line.pk,
        "player": line.player_id,
        "amount": line.amount,
        "account": line.sitting_id,
        "seconds": line.seconds,
        "reverses": line.reverses_id,
    }


def redeem(
    actor: Actor, player_id: int, amount: int, given: str, pin: str, attempt: str = ""
) -> CompLine:
    """Spend comps on what is ``given``, for a player who types their PIN. No money moves."""
    require(actor, Permission.REDEEM_COMPS)
    bounds.MONEY.check(amount, "An amount")
    if not given.strip():
        raise INVALID("Say what the comps are for.")
    with journal_of(CAGE, actor) as journal:
        player = players.find_player(player_id, lock=True)
        protection.require_admitted(player, "comps")
        players.confirm_pin(actor, player, pin, attempt)
        if actor.staff in players.who_could_pose_as(player_id):
            raise NOT_INDEPENDENT(
                "You set this player's PIN or document today or yesterday, "
                "so another cashier must redeem their comps."
            )
        balance = balance_of(player_id)
        if amount > balance:
            sentence = "The player has {balance} in comps, which does not cover {given}."
            raise money_refusal(INSUFFICIENT_FUNDS, sentence, balance=balance, given=amount)
        return add_line(journal, Kind.REDEEMED, player_id, -amount, note=given)


def when(line: CompLine) -> str:
    """Write when a line was added, by the room's clock."""
    return days.on_the_clock(line.at, "%-d %B, %H:%M")


def being_reversed() -> set[int]:
    """Return the numbers of the lines whose reversal waits for a signature."""
    return {request.details["line"] for request in signatures.waiting().filter(kind=Reversal.kind)}


def why_not_reversible(line: CompLine) -> str | None:
    """Return why a line cannot be reversed, if it cannot."""
    if line.kind == Kind.REVERSAL or not line.amount:
        return "Only comps that were earned or redeemed can be reversed."
    if CompLine.objects.filter(reverses=line).exists():
        return "That has been reversed already."
    if line.pk in being_reversed():
        return "Its reversal waits under To sign."
    return None


def ask_to_reverse(actor: Actor, number: int, reason: str) -> SignatureRequest:
    """Ask to undo a redemption, or to take back what a sitting earned."""
    require(actor, Permission.REVERSE_COMPS)
    if not reason.strip():
        raise INVALID("A reversal needs a reason.")
    line = find_line(number)
    with journal_of(CAGE, actor) as journal:
        players.find_player(line.player_id, lock=True)
        if obstacle := why_not_reversible(line):
            raise WRONG_STAGE(obstacle)
        about = {"line": number, "player": line.player_id, "reason": reason}
        return Reversal.ask(journal, f"player:{line.player_id}", abs(line.amount), **about)


class Reversal(signatures.Act):
    """A new line with the opposite amount of an earlier one."""

    kind = "comp_reversal"
    can_be_cancelled = True

    @property
    def original(self) -> CompLine:
        return find_line(self.details["line"])

    def involved(self) -> list[int | None]:
        return [self.original.staff]

    def summary(self) -> signatures.Summary:
        line = self.original
        what = f"Reversal of comps that {line.player.name} {line.kind}: {self.details['reason']}"
        if line.kind == Kind.REDEEMED:
            before = f"Voucher {line.pk} stands, for: {line.note.rstrip('.')}."
            after = f"The voucher is void, and the player has {show(-line.amount)} of comps back."
        else:
            before = f"A sitting earned {show(line.amount)} on {when(line)}."
            after = "It earns nothing."
        if not hasattr(self.request, "signature"):
            after += f" The player then has {show(balance_of(line.player_id) - line.amount)}."
        return signatures.Summary(what, before, after)

    def carry_out(self, journal: Journal) -> None:
        line = self.original
        player = players.find_player(line.player_id)
        players.find_player(player.merged_into_id or player.pk, lock=True)
        add_line(
            journal,
            Kind.REVERSAL,
            line.player_id,
            -line.amount,
            reverses=line,
            note=self.details["reason"],
            staff=self.request.asked_by,
        )

    def outcome(self) -> str:
        return "Take the voucher back." if self.original.kind == Kind.REDEEMED else ""
