"""Keeping a hand from being put right twice, by awards, by corrections, or by one of each."""

from collections.abc import Collection, Mapping

from ..actors import Actor
from ..db import sql
from ..policy import controls
from ..problems import CASE_STATE, INVALID
from . import results
from .results import Amendment

_AMENDING_LOCK = 0xA3E4


def require_earlier_named(
    actor: Actor,
    hand: int,
    moved: Mapping[int, int],
    *,
    awards: Collection[int] = (),
    corrections: Collection[int] = (),
    remedy: str = "Name what came before, and pay only what is still due.",
) -> None:
    """Refuse to move money for a hand without naming what its seats have had or paid already.

    ``moved`` is what each seat is to gain. ``awards`` are the numbers of cases, and ``corrections``
    those of postings. Without strict controls, only paying the same sum again is refused.

    Call it before locking any account. Nothing else can amend the hand until the transaction ends.
    """
    sql.lock(_AMENDING_LOCK, hand)
    earlier = results.of_hand(hand).amendments
    named = {Amendment.Kind.AWARD: awards, Amendment.Kind.CORRECTION: corrections}
    for kind, numbers in named.items():
        if unknown := set(numbers) - set(numbers_of(earlier, kind)):
            raise INVALID(f"Hand {hand} has had no {kind} with the number {min(unknown)}.")
    unnamed = left_unnamed(earlier, moved, awards=awards, corrections=corrections)
    if unnamed and (controls.are_strict(actor) or _repeats(moved, unnamed)):
        listed = " and ".join(map(_in_words, unnamed))
        raise CASE_STATE(f"Money has moved for hand {hand} already, by {listed}. {remedy}")


def left_unnamed(
    earlier: list[Amendment],
    moved: Mapping[int, int],
    *,
    awards: Collection[int] = (),
    corrections: Collection[int] = (),
) -> list[Amendment]:
    """Return the earlier amendments that touch a seat in ``moved``, and are not named."""
    seats = {seat for seat, amount in moved.items() if amount}
    return [
        each
        for each in earlier
        if seats & each.moved.keys()
        and each.number not in (awards if each.kind == Amendment.Kind.AWARD else corrections)
    ]


def numbers_of(amendments: list[Amendment], kind: Amendment.Kind) -> list[int]:
    """Return the numbers of the amendments of one kind."""
    return [each.number for each in amendments if each.kind == kind]


def _repeats(moved: Mapping[int, int], earlier: list[Amendment]) -> bool:
    """Say whether a seat would gain or lose just what it did by one amendment, or by them all."""
    for seat, amount in moved.items():
        before = [each.moved[seat] for each in earlier if seat in each.moved]
        if amount and (amount in before or amount == sum(before)):
            return True
    return False


def _in_words(amendment: Amendment) -> str:
    if amendment.kind == Amendment.Kind.AWARD:
        return f"the award in case {amendment.number}"
    return f"correction {amendment.number}"
