"""Filling in a table's form: from what was typed for other games, a preset, or a list."""

from collections.abc import Mapping
from typing import Any

from django import forms

from ...models import Interest
from ...pit.derived_settings import implied_stakes, setting_name
from ...rules.game import Game
from ...rules.limits import FIXED_LIMIT, NO_LIMIT
from .table_form import TableForm

# Before the name of a hidden input that holds a value for which the form has no field just now.
ASIDE = "aside-"


def carry_over(old: TableForm, new: TableForm) -> dict[str, str]:
    """Fill a new form from the old one as it was sent. Return what it has no field for.

    A game that is on both keeps its fields as they are. A new game takes each value of the same
    name that is not merely the default, so pot-limit Omaha gets the blinds but not "no-limit".
    """
    typed = _typed(old)
    for field in new:
        name = _bare(field.name)
        if field.name == "pay_table" and old.games[0] != new.games[0]:
            continue
        if field.name in old.fields:
            new.initial[field.name] = old[field.name].data
        elif name in typed and _fits(field.field, typed[name]):
            new.initial[field.name] = typed[name]
    shown = {_bare(name) for name in new.fields}
    return {ASIDE + name: value for name, value in typed.items() if name not in shown}


def apply_stakes(form: TableForm, game: Game, stakes: Mapping[str, int]) -> None:
    """Give one of the form's games these stakes and no others, at its usual limit."""
    for name in game.stakes:
        form.initial[setting_name(game.code, name)] = stakes.get(name)
    form.initial.pop(setting_name(game.code, "limit"), None)


def apply_interest(form: TableForm, interest: Interest) -> None:
    """Fill a new form with the kind of table and the stakes that a list of interest is for."""
    form.initial["kind"] = interest.kind
    wanted = {entry[0]: entry[1] for entry in interest.games}
    for game in form.games:
        stakes = wanted.get(game.code, {})
        limit = setting_name(game.code, "limit")
        house = {}
        if stakes and limit in form.fields:
            house["limit"] = _limit_for(stakes, form.fields[limit].initial)
        implied = implied_stakes({"game": game.code, "stakes": stakes, "house": house})
        apply_stakes(form, game, {name: stakes[name] for name in stakes if name not in implied})
        if house:
            form.initial[limit] = house["limit"]


def _limit_for(stakes: Mapping[str, int], usual: str) -> str:
    """Return the limit that some stakes are for. They tell only whether it is fixed."""
    if "small_bet" in stakes:
        return FIXED_LIMIT
    return NO_LIMIT if usual == FIXED_LIMIT else usual


def _typed(form: TableForm) -> dict[str, str]:
    """Return the values that were sent and are not defaults, by their names without a game."""
    sent: Mapping[str, Any] = form.data
    typed = {name.removeprefix(ASIDE): sent[name] for name in sent if name.startswith(ASIDE)}
    for name, field in form.fields.items():
        value = sent.get(name, "")
        if value != _untouched(field) and not isinstance(field, forms.MultiValueField):
            typed.setdefault(_bare(name), value)
    return typed


def _untouched(field: forms.Field) -> str:
    """Return what a browser sends for a field that is left at its default."""
    if isinstance(field, forms.BooleanField):
        return "on" if field.initial else ""
    return "" if field.initial is None else str(field.prepare_value(field.initial))


def _fits(field: forms.Field, value: str) -> bool:
    """Say whether a field can show a value that was typed for another game."""
    if isinstance(field, forms.ChoiceField):
        return field.valid_value(value)
    return not isinstance(field, forms.MultiValueField)


def _bare(name: str) -> str:
    return name.rpartition("-")[2]
