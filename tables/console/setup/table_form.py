"""A table's set-up as a form, with a field for each stake and house option of its games."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from audit.policy import bounds
from payouts.currency import show
from payouts.models import Jackpot, PayTable

from ...models import Table
from ...pit import smallest_chip
from ...pit.derived_settings import IMPLIED_STAKES, derived_of, setting_name
from ...pit.table_setup import setup_of
from ...rules import house
from ...rules.game import Game
from ...templatetags.floor import option_name, words
from ...wagers import pay_odds
from ..fields import MoneyField, OddsField, WholeField
from ..percent import PercentField

_IMPLIED = "Left empty, it follows from the forced bets."
_CHIP_HELP = (
    "Pots and rake are counted in these. Left empty, it is the room's greatest chip "
    "from which every stake can be made."
)
STAKE_HELP = {
    "min_bet": f"Not in fixed limit. {_IMPLIED}",
    "small_bet": f"Fixed limit only. {_IMPLIED}",
    "big_bet": f"Fixed limit only. {_IMPLIED}",
    "jack_ante": _IMPLIED,
}
_SIZED_BY_STAKES = (*IMPLIED_STAKES, "min_buy_in", "max_buy_in", "max_bet")
_TRACKING = [
    (Table.Tracking.FULL, "Full: every move"),
    (Table.Tracking.RESULTS, "Results: each winner and pot"),
    (Table.Tracking.SEATS, "Seats: one tap a hand"),
]
_STAKES = "stakes"
_OTHER_RULES = "house rules"
# The groups of a game's fields, in order, each with its options. The stakes go in the first.
_GROUPS = {
    _STAKES: ("chip", "point", "big_blind_ante", "match_cap"),
    "betting": ("limit", "max_bet", "raise_cap", "uncapped_heads_up", "open_pair", "open_stakes"),
    "rake": ("rake_basis_points", "rake_cap", "no_flop_no_drop"),
    "straddles, kills and chops": ("straddle", "kill", "kill_pot", "chop"),
    "bomb pots": ("bomb_ante", "bomb_every", "bomb"),
    _OTHER_RULES: (),
}
_GROUP_OF = {name: group for group, names in _GROUPS.items() for name in names}
# How a refusal names a setting: as "the option kill", or by a name with an underscore.
_SETTING = re.compile(r"\b[Tt]he option (\w+)|\b([a-z]+(?:_[a-z]+)+)\b")


def _seconds_field(label: str, initial: int, within: bounds.Range) -> WholeField:
    return WholeField(within, label=f"{label}, in seconds", initial=initial)


class TableForm(forms.Form):
    """The set-up of a new or existing table, with only the fields that its games use.

    A game's own fields are named with its code first, as in ``NT-big_blind``. A setting that
    was derived is left empty, so that it is derived again from whatever is typed now.
    """

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    kind = forms.ChoiceField(choices=Table.Kind.choices, initial="live", widget=forms.RadioSelect)
    tracking = forms.ChoiceField(
        choices=_TRACKING,
        initial=Table.Tracking.FULL,
        required=False,
        help_text="What the dealer enters. An electronic table is always tracked in full.",
    )
    seat_count = WholeField(
        bounds.SEAT, label="Seats", required=False, help_text="By default, the most."
    )
    min_buy_in = MoneyField(0, label="Least buy-in", required=False, help_text=_IMPLIED)
    max_buy_in = MoneyField(label="Greatest buy-in", required=False)
    pay_table = forms.ModelChoiceField(PayTable.objects.none())
    jackpot = forms.ModelChoiceField(Jackpot.objects.all(), required=False, empty_label="None")
    time_charge = MoneyField(required=False, help_text="For each seat, in each period.")
    time_charge_minutes = WholeField(
        bounds.TIME_CHARGE_MINUTES, label="That period, in minutes", initial=30, required=False
    )
    mix = forms.ChoiceField(
        label="Order of games",
        choices=[("rotation", "In rotation"), ("choice", "The button's choice")],
    )
    hands_per_game = WholeField(bounds.HANDS_PER_GAME, required=False)
    clock_seconds = _seconds_field("Clock", 30, bounds.CLOCK_SECONDS)
    time_bank_seconds = _seconds_field("Time bank", 60, bounds.TIME_BANK_SECONDS)
    pause_seconds = _seconds_field("Pause between hands", 4, bounds.PAUSE_SECONDS)
    abandon_seconds = _seconds_field("Idle seat cashed out after", 600, bounds.ABANDON_SECONDS)

    def __init__(self, games: Sequence[Game], table: Table | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.games = games
        derived = derived_of(table) if table else []
        self.proposes_chips = table is None or any(name.endswith("-chip") for name in derived)
        bank = games[0].bank
        approved = PayTable.objects.filter(game=games[0].code, approval__isnull=False)
        usual = pay_odds.usual_version(games[0].code) if bank and bank.pay_tables else None
        self.fields["pay_table"] = forms.ModelChoiceField(
            approved.order_by("pk"),
            required=usual is not None,
            initial=usual.pk if usual else None,
            empty_label=None if usual else "The usual odds",
        )
        unused = {
            "kind": bool(table),
            "tracking": games[0].banked or bool(table and not table.is_live),
            "pay_table": not (bank and approved.exists()),
            "jackpot": not (bank and bank.progressive),
        }
        unused |= dict.fromkeys(("time_charge", "time_charge_minutes"), games[0].banked)
        unused |= dict.fromkeys(("mix", "hands_per_game"), len(games) == 1)
        self.fields = {name: field for name, field in self.fields.items() if not unused.get(name)}
        self.general = list(self.fields)
        for game in games:
            self.fields |= {f"{game.code}-{name}": field for name, field in _fields_of(game)}
            if self.proposes_chips and game.has_option("chip"):
                self.fields[f"{game.code}-chip"].help_text = _CHIP_HELP
        self.counts: dict[int, str] = {}  # The name of each seat's field for its chips.
        if table:
            self._show(table, derived)
            self._add_counts(table)

    def _show(self, table: Table, derived: list[str]) -> None:
        """Fill in a table's present set-up. Each derived value is only a placeholder."""
        self.initial = setup_of(table) | {"tracking": table.tracking}
        for entry in table.games:
            for name, value in (entry["stakes"] | entry["house"]).items():
                self.initial[setting_name(entry["game"], name)] = value
        for name in derived:
            value = self.initial.pop(name, None)
            if field := self.fields.get(name):
                field.widget.attrs["placeholder"] = f"Now {field.prepare_value(value)}"

    def _add_counts(self, table: Table) -> None:
        """Add a field for each seat's chips, if the table would need them to go to full."""
        if not table.is_followed:
            for number in table.seats.order_by("number").values_list("number", flat=True):
                self.counts[number] = name = f"stack_{number}"
                self.fields[name] = MoneyField(0, label=f"Chips of seat {number}", required=False)

    @property
    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        """The fields under their headings: the table's own, and then each game's in groups."""
        yield "The table", [self[name] for name in self.general]
        if self.counts:
            yield "Only when going to full tracking", [self[name] for name in self.counts.values()]
        for game in self.games:
            groups: dict[str, list[forms.BoundField]] = {group: [] for group in _GROUPS}
            for name, _ in _fields_of(game):
                is_stake = name in game.stakes or game.banked  # A bank's options are all limits.
                group = _STAKES if is_stake else _GROUP_OF.get(name, _OTHER_RULES)
                groups[group].append(self[f"{game.code}-{name}"])
            for group, fields in groups.items():
                if fields:
                    yield f"{game.name}: {group}", fields

    def with_labels(self, refusal: str) -> str:
        """Reword a refusal of the set-up, calling each setting by its label on this form."""
        labels = {field.name.rpartition("-")[2]: field.label for field in self}

        def label(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return f"“{labels[name]}”" if name in labels else found[0]

        return _SETTING.sub(label, refusal)

    def setup(self) -> dict[str, Any]:
        """Return what was filled in, as the service takes it."""
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        first, *more = games = [self._game_setup(game, given) for game in self.games]
        proposed = self._propose_chips(games, given) if self.proposes_chips else []
        general = {name: given[name] for name in self.general if name in given}
        general |= {name: general[name].pk for name in ("pay_table", "jackpot") if name in general}
        if self.games[0].banked or general.get("kind") == Table.Kind.ELECTRONIC:
            general["tracking"] = Table.Tracking.FULL
        if stacks := {seat: given[name] for seat, name in self.counts.items() if name in given}:
            general["stacks"] = stacks
        return general | first | {"more_games": more, "proposed": proposed}

    def kept_amounts(self) -> list[str]:
        """If the forced bets have changed, name the typed sizes that were left as they were."""
        unchanged = [
            name
            for name, value in self.cleaned_data.items()
            if (value or None) == (self.initial.get(name) or None)
        ]
        forced = [
            setting_name(game.code, name)
            for game in self.games
            for name in game.stakes
            if name not in IMPLIED_STAKES
        ]
        if all(name in unchanged for name in forced):
            return []
        return [
            f"“{self[name].label}” at {show(self.cleaned_data[name])}"
            for name in unchanged
            if name.rpartition("-")[2] in _SIZED_BY_STAKES and self.cleaned_data[name]
        ]

    def _propose_chips(self, games: list[dict[str, Any]], given: dict[str, Any]) -> list[str]:
        """Fill in the smallest chip of each game whose field was left empty, and name those."""
        others = [given.get(name) for name in ("time_charge", "min_buy_in", "max_buy_in")]
        if jackpot := given.get("jackpot"):
            others.append(jackpot.stake)
        chip = smallest_chip.propose(games, others)
        proposed = []
        for game, setup in zip(self.games, games, strict=True):
            if game.has_option("chip") and "chip" not in setup["house"]:
                setup["house"]["chip"] = chip
                proposed.append(setting_name(game.code, "chip"))
        return proposed

    def _game_setup(self, game: Game, given: dict[str, Any]) -> dict[str, Any]:
        """Return one game's stakes, and those of its house options that are not the default."""
        prefix = f"{game.code}-"
        own = {
            name.removeprefix(prefix): value
            for name, value in given.items()
            if name.startswith(prefix)
        }
        changed = {}
        for option in game.options:
            default = list(option.default) if isinstance(option, house.Odds) else option.default
            if option.name in own and own[option.name] != default:
                changed[option.name] = own[option.name]
        return {
            "game": game.code,
            "stakes": {name: own[name] for name in game.stakes if name in own},
            "house": changed,
        }


def _fields_of(game: Game) -> Iterator[tuple[str, forms.Field]]:
    """Yield a named field for each of a game's stakes and house options."""
    for name in game.stakes:
        hint = STAKE_HELP.get(name, "")
        yield name, MoneyField(0, label=words(name), required=False, help_text=hint)
    odds = game.bank.odds_by_option() if game.bank else {}
    for option in game.options:
        if option.name not in odds:  # The table's pay table gives those.
            yield option.name, _option_field(option)


def _option_field(option: house.Option) -> forms.Field:
    common = {
        "label": option_name(option.name),
        "help_text": option.meaning,
        "initial": option.default,
    }
    match option:
        case house.Choice():
            choices = [(choice, words(choice)) for choice in option.choices]
            return forms.ChoiceField(choices=choices, required=False, **common)
        case house.Flag():
            return forms.BooleanField(required=False, **common)
        case house.Count(name="rake_basis_points"):
            common |= {"label": "Rake, in percent", "help_text": "Of each pot, such as 5 or 2.5."}
            return PercentField(option.most, required=False, **common)
        case house.Count():
            return WholeField(bounds.Range(option.least, option.most), required=False, **common)
        case house.Odds():
            return OddsField([f"Payout {n + 1}" for n in range(len(option.default))], **common)
    return MoneyField(required=False, **common)
