"""Setting a tournament up, from a template or afresh."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import INVALID
from payouts import currency

from ...rules.games import GAMES as ALL_GAMES
from ...rules.tournaments import levels
from ...rules.tournaments.terms import GAMES, TournamentTerms
from ...tournaments import checks, setup
from ...tournaments.state import find_tournament
from ..fields import IdField, MomentField, MoneyField, WholeField
from ..pages import CommandPage
from ..to_sign import signing_url
from .tournament_fields import ChipsField, LevelsField, PrizesField

_TABLES = {
    "live seats": "Live: the dealer taps who is out",
    "live full": "Live: the dealer enters every hand",
    "electronic full": "Electronic, at kiosks",
}
_OFFERS = {"rebuy": "rebuy", "add_on": "add-on"}
_PARTS_OF_AN_OFFER = ("cost", "chips", "until")
_GROUPS = {
    "The event": "name game tables seats starts_at least_players most_players",
    "Money": "entry fee bounty guarantee rounding prizes",
    "Chips and levels": "chips levels big_blind_ante races",
    "Coming in late": "late_entry_until re_entry_until re_entries",
    "Buying more chips": "rebuy_cost rebuy_chips rebuy_until add_on_cost add_on_chips add_on_until",
    "At electronic tables": "clock_seconds time_bank_seconds pause_seconds",
    "For next time": "keep_as",
}


def _money(label: str, about: str = "") -> MoneyField:
    return MoneyField(0, label=label, required=False, help_text=about)


def _level(label: str) -> WholeField:
    return WholeField(bounds.LEVEL_NUMBER, label=f"{label} through level", required=False)


class TournamentForm(forms.Form):
    """A tournament's name, start and terms."""

    name = forms.CharField(max_length=bounds.TOURNAMENT_NAME_LENGTH)
    game = forms.ChoiceField(choices=[(code, ALL_GAMES[code].name) for code in GAMES])
    tables = forms.ChoiceField(choices=list(_TABLES.items()))
    seats = WholeField(bounds.SEAT, label="Seats at a table", required=False)
    starts_at = MomentField(
        label="Starts at", required=False, help_text="Leave it empty to start when it is full."
    )
    least_players = WholeField(bounds.TOURNAMENT_PLAYERS, label="Least players")
    most_players = WholeField(
        bounds.TOURNAMENT_PLAYERS, label="Most players", help_text="Any more are alternates."
    )
    entry = _money("To the prize pool", "A player pays this, the fee and the bounty.")
    fee = _money("Fee")
    bounty = _money("Bounty")
    guarantee = _money("Guarantee", "Another supervisor signs for it.")
    rounding = MoneyField(label="Round prizes to", required=False)
    prizes = PrizesField(
        4,
        required=False,
        help_text="A line for each size of field. “10: 50 30 20” pays those percents from 10 "
        "entries up. Leave it empty for the usual shares.",
    )
    chips = ChipsField(bounds.TOURNAMENT_CHIPS, label="Starting chips")
    levels = LevelsField(
        12,
        help_text="A line each: minutes, small blind, big blind and any ante. For a break: "
        "“10 break”. In stud the stakes are the bring-in and the small bet.",
    )
    big_blind_ante = forms.BooleanField(label="The big blind posts the ante", required=False)
    races = forms.BooleanField(label="Race off small chips, at electronic tables", required=False)
    late_entry_until = _level("Late entry")
    re_entry_until = _level("Re-entry")
    re_entries = WholeField(bounds.RE_ENTRIES, label="Re-entries for each player", required=False)
    rebuy_cost = _money("A rebuy costs")
    rebuy_chips = ChipsField(bounds.TOURNAMENT_CHIPS, label="A rebuy's chips", required=False)
    rebuy_until = _level("Rebuys")
    add_on_cost = _money("The add-on costs")
    add_on_chips = ChipsField(bounds.TOURNAMENT_CHIPS, label="The add-on's chips", required=False)
    add_on_until = _level("The add-on")
    clock_seconds = WholeField(bounds.CLOCK_SECONDS, label="Seconds for a turn", required=False)
    time_bank_seconds = WholeField(bounds.TIME_BANK_SECONDS, label="Time bank", required=False)
    pause_seconds = WholeField(bounds.PAUSE_SECONDS, label="Seconds between hands", required=False)
    keep_as = forms.CharField(
        label="Keep these terms as a template named",
        max_length=bounds.TOURNAMENT_NAME_LENGTH,
        required=False,
    )

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {title: [self[name] for name in names.split()] for title, names in _GROUPS.items()}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for offer, called in _OFFERS.items():
            names = [f"{offer}_{part}" for part in _PARTS_OF_AN_OFFER]
            missing = [name for name in names if not data.get(name)]
            for name in missing if len(missing) < len(names) else ():
                if name not in self.errors:
                    self.add_error(
                        name, f"A {called} needs its cost, its chips and its last level."
                    )
        return data

    def terms(self) -> TournamentTerms:
        """Return the terms that the valid form describes."""
        data = self.cleaned_data
        names = data.keys() & TournamentTerms.__dataclass_fields__.keys()
        given = {name: data[name] for name in names if data[name] is not None}
        given["kind"], given["tracking"] = data["tables"].split()
        for offer in _OFFERS:
            if data[f"{offer}_cost"]:
                given[offer] = {part: data[f"{offer}_{part}"] for part in _PARTS_OF_AN_OFFER}
        return checks.complete_terms(given)


def _as_initial(terms: dict[str, Any]) -> dict[str, Any]:
    """Turn stored terms into what the form shows. A nought is left empty."""
    initial = {name: value for name, value in terms.items() if value or name.endswith("seconds")}
    for offer in _OFFERS:
        initial |= {f"{offer}_{part}": value for part, value in (terms[offer] or {}).items()}
    return initial | {"tables": f"{terms['kind']} {terms['tracking']}"}


class StartFrom(forms.Form):
    """What a new tournament's form starts from: a template, or an earlier tournament."""

    template = IdField(required=False)
    like = IdField(required=False)


class AddTournament(CommandPage):
    """The page that sets a tournament up."""

    permission = Permission.DIRECT_TOURNAMENTS
    title = "Add a tournament"
    submit = "Add the tournament"
    about = "Its terms cannot be changed afterwards. Until it starts, it can be cancelled."
    template_name = "console/tournament_setup.html"
    form_class = TournamentForm
    success_url: Any = reverse_lazy("admin:tournaments")

    def get_initial(self) -> dict[str, Any]:
        source = StartFrom(self.request.GET)
        if not source.is_valid():
            raise INVALID("There is no such template or tournament.")
        if number := source.cleaned_data["template"]:
            template = setup.find_template(number)
            return _as_initial(template.stored_terms) | {"name": template.name}
        if number := source.cleaned_data["like"]:
            earlier = find_tournament(number)
            return _as_initial(earlier.stored_terms) | {"name": earlier.name}
        usual = levels.usual_levels(ALL_GAMES["NT"], checks.USUAL_LEVEL_SECONDS)
        return {
            "game": "NT",
            "least_players": 2,
            "chips": checks.USUAL_CHIPS,
            "levels": [asdict(level) for level in usual],
            "rounding": 10 ** currency.decimals(),
        }

    def form_valid(self, form: Any) -> Any:
        self.form = form
        return super().form_valid(form)

    def run(self, data: dict[str, Any]) -> str:
        terms = self.form.terms()
        if data["keep_as"]:
            setup.save_template(self.actor, data["keep_as"], terms)
        tournament = setup.create(self.actor, data["name"], terms, data["starts_at"])
        self.success_url = reverse("admin:tournament", args=[tournament.pk])
        if request := setup.guarantee_request(tournament):
            self.success_url = signing_url(request, self.success_url)
            return "Nobody can enter until another supervisor has signed for the guarantee."
        return f"{tournament} is open for entries."


class RemoveTemplate(CommandPage):
    """The page that removes a template."""

    permission = Permission.DIRECT_TOURNAMENTS
    title = submit = "Remove the template"
    success_url = reverse_lazy("admin:tournaments")

    def load(self, **path: Any) -> None:
        self.template = setup.find_template(path["template"])
        self.about = f"Tournaments that were made from “{self.template}” stay as they are."

    def run(self, data: dict[str, Any]) -> str:
        setup.remove_template(self.actor, self.template.pk)
        return f"“{self.template}” is removed."
