"""The field in which a player's card or name is typed, and one of several namesakes is picked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.db.models import Max, QuerySet

from audit import days
from payouts import players
from payouts.models import Player, fold

from ..models import Sitting

_MOST_CANDIDATES = 10
_CARD_ENDING = 4


class Candidate(NamedTuple):
    """A player who may be meant, with the ``marks`` that tell them from the others."""

    player: int
    name: str
    marks: str
    is_picked: bool


class _PlayerInput(forms.TextInput):
    """A text box, with a radio button for each candidate. Every form has a copy of its own."""

    template_name = "console/player_input.html"
    candidates: Sequence[Candidate] = ()
    picked = ""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        self.picked = data.get(f"{name}_picked", "")
        return data.get(name)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"candidates": self.candidates}


class PlayerField(forms.CharField):
    """A player, found by card, else by whole name, else by part of a name.

    Part of a name is too little for a command. One that names a player says ``whole_name``.
    If several players match, they are offered, and a pick counts only while it is among them.
    """

    def __init__(self, *, whole_name: bool = False, **kwargs: Any) -> None:
        super().__init__(widget=_PlayerInput({"placeholder": "Card or name"}), **kwargs)
        self.whole_name = whole_name

    def clean(self, value: Any) -> Player | None:
        text = super().clean(value)
        if not text:
            return None
        tries: list[QuerySet[Player]] = [Player.objects.filter(card=text)]
        if fold(text):
            tries.append(Player.objects.filter(search_name=fold(text), merged_into=None))
        if not self.whole_name:
            tries.append(players.named(text).filter(merged_into=None))
        for rows in tries:
            found = list(rows.order_by("search_name", "pk")[:_MOST_CANDIDATES])
            if len(found) > 1:
                return self._picked(found, rows)
            if found:
                return found[0]
        raise forms.ValidationError("Nobody has that card or name.")

    def _picked(self, offered: list[Player], matches: QuerySet[Player]) -> Player:
        """Offer some of the matches, and return the one that was picked or else ask for that."""
        self.widget.candidates = _candidates(offered, self.widget.picked)
        for player, candidate in zip(offered, self.widget.candidates, strict=True):
            if candidate.is_picked:
                return player
        total = matches.count()
        if total > len(offered):
            raise forms.ValidationError(
                f"{total} players have that name, and these are the first {len(offered)}. "
                "Pick one, type more of the name, or give the card."
            )
        raise forms.ValidationError("Several players have that name. Pick one, or give the card.")


def _candidates(found: list[Player], picked: str) -> list[Candidate]:
    """Describe players by the least ending of a card that tells them apart, and their last seat."""
    length = _CARD_ENDING
    while max(Counter(player.card[-length:] for player in found).values()) > 1:
        length += 1
    sittings = Sitting.objects.filter(player__in=found)
    last_seated = dict(sittings.values_list("player").annotate(Max("began")))
    candidates = []
    for player in found:
        marks = [f"card ending {player.card[-length:]}"]
        if seated := last_seated.get(player.pk):
            marks.append(f"last sat down on {days.on_the_clock(seated, '%-d %b %Y, %H:%M')}")
        if player.closed_at:
            marks.append("account closed")
        is_picked = str(player.pk) == picked
        candidates.append(Candidate(player.pk, player.name, ", ".join(marks), is_picked))
    return candidates
