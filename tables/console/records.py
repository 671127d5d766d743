"""A player's record: registering, details, card and PIN, and closing, merging and erasing."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.urls import reverse, reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts import players
from payouts.identity.details import FIELDS, LENGTHS, Details, details_of, masked
from payouts.problems import BARRED, EXCLUDED, KNOWN_ALREADY

from ..pit import accounts, merging
from .fields import CardField, CardHolderField, DocumentField, PinField
from .pages import CommandPage
from .players import ForAPlayer
from .to_sign import signing_url

_MATCHES = (KNOWN_ALREADY, EXCLUDED, BARRED)


def _optional(name: str, **kwargs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(max_length=LENGTHS[name], required=False, widget=widget, **kwargs)


class NewPin(forms.Form):
    """A PIN, typed twice."""

    pin = PinField(label="PIN", help_text="4 to 12 digits. Let the player type it.")
    again = PinField(label="PIN again")

    def clean_again(self) -> None:
        if self.cleaned_data.get("pin") not in (None, self.cleaned_data["again"]):
            raise forms.ValidationError("The two PINs differ.")


class NewCard(forms.Form):
    """The number of a card that is handed out."""

    card = CardField(label="Card number", required=False, help_text="Left empty, one is generated.")


class DetailsForm(forms.Form):
    """Who a player is."""

    name = forms.CharField(max_length=bounds.PLAYER_NAME_LENGTH)
    birth_date = forms.DateField(label="Date of birth", widget=forms.DateInput({"type": "date"}))
    document = DocumentField(help_text="With it, the player can withdraw without a PIN.")
    document_kind = _optional("document_kind", label="Kind of document, and its issuer")
    phone = _optional("phone")
    email = _optional("email")
    address = _optional("address")
    other_id = _optional("other_id", label="Id in the room's other system")
    namesake = forms.BooleanField(
        label="I have checked: the player with this name is somebody else",
        required=False,
        help_text="It does not help if a document or an id is the same.",
    )

    def __iter__(self) -> Iterator[forms.BoundField]:
        """Yield the fields to draw. ``namesake`` answers a refusal, so it comes only after one."""
        is_refused = any(self.has_error(NON_FIELD_ERRORS, each.code) for each in _MATCHES)
        return (each for each in super().__iter__() if each.name != "namesake" or is_refused)


class NewPlayer(NewPin, NewCard, DetailsForm):
    """The details, card and PIN of a player to register."""

    field_order = ["name", *FIELDS, "card", "pin", "again"]


def _details_in(data: dict[str, Any]) -> Details:
    return Details(**{name: data[name] for name in FIELDS})


class Register(CommandPage):
    """The page that registers a player."""

    permission = Permission.REGISTER_PLAYERS
    title = submit = "Register a player"
    template_name = "console/wide_command.html"
    form_class = NewPlayer
    success_url = reverse_lazy("admin:players")

    def run(self, data: dict[str, Any]) -> str:
        player = players.register(
            self.actor,
            data["name"],
            data["pin"],
            data["card"],
            _details_in(data),
            namesake=data["namesake"],
        )
        self.success_url = reverse_lazy("admin:player", args=[player.pk])
        return f"{player.name} has card {player.card}."


class ChangeDetails(ForAPlayer):
    """The page that renames a player, or changes their details."""

    permission = Permission.REGISTER_PLAYERS
    submit = "Save the details"
    template_name = "console/wide_command.html"
    form_class = DetailsForm

    def get_initial(self) -> dict[str, Any]:
        return asdict(details_of(self.record)) | {"name": self.record.name, "document": ""}

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        details = details_of(self.record)
        form.fields["birth_date"].required = details.birth_date is not None
        if details.document:
            form.fields["document"].help_text = f"Left empty, it stays {masked(details.document)}."
        return form

    def run(self, data: dict[str, Any]) -> str:
        data["document"] = data["document"] or details_of(self.record).document
        players.change_details(
            self.actor, self.player.id, data["name"], _details_in(data), namesake=data["namesake"]
        )
        return "The details are saved."


class ReplaceCard(ForAPlayer):
    """The page that replaces a lost card."""

    permission = Permission.REGISTER_PLAYERS
    submit = "Replace the card"
    advice = "The old card stops working. The PIN stays."
    form_class = NewCard

    def run(self, data: dict[str, Any]) -> str:
        player = accounts.replace_card(self.actor, self.player.id, data["card"])
        return f"The new card is {player.card}."


class ResetPin(ForAPlayer):
    """The page that replaces a player's PIN."""

    permission = Permission.REGISTER_PLAYERS
    submit = "Reset the PIN"
    advice = "Check who this is first. Today and tomorrow, a supervisor signs what you pay them."
    form_class = NewPin

    def run(self, data: dict[str, Any]) -> str:
        players.unlock(self.actor, self.player.id, data["pin"])
        return "The PIN is replaced."


class Unlock(ForAPlayer):
    """The page that unlocks a card after too many wrong PINs."""

    permission = Permission.UNLOCK_PLAYERS
    submit = "Lift the lock-out"

    def run(self, data: dict[str, Any]) -> str:
        players.unlock(self.actor, self.player.id)
        return "The card works again."


class Close(ForAPlayer):
    """The page that closes an empty account."""

    permission = Permission.CLOSE_ACCOUNTS
    submit = "Close the account"
    advice = "It must be empty. It can be opened again."

    def run(self, data: dict[str, Any]) -> str:
        accounts.close(self.actor, self.player.id)
        return "The account is closed."


class Reopen(ForAPlayer):
    """The page that opens a closed account again."""

    permission = Permission.CLOSE_ACCOUNTS
    submit = "Reopen the account"

    def run(self, data: dict[str, Any]) -> str:
        accounts.reopen(self.actor, self.player.id)
        return "The account is open."


class MergeForm(forms.Form):
    """The record that a duplicate is merged into."""

    kept = CardHolderField(label="Card of the record to keep")


class Merge(ForAPlayer):
    """The page that asks to merge a duplicate record into another."""

    permission = Permission.CLOSE_ACCOUNTS
    submit = "Merge into another record"
    advice = "This record is closed for good. The other takes its balance and any stricter limit."
    form_class = MergeForm

    def run(self, data: dict[str, Any]) -> str:
        request = merging.ask(self.actor, self.player.id, data["kept"].pk)
        self.success_url = signing_url(request, reverse("admin:player", args=[data["kept"].pk]))
        return "Nothing changes until it is signed."


class Erase(ForAPlayer):
    """The page that asks to erase who a closed account belonged to."""

    permission = Permission.CLOSE_ACCOUNTS
    submit = "Erase the personal details"
    advice = "It cannot be undone. Check first that the law does not make the room keep them."

    def run(self, data: dict[str, Any]) -> str:
        request = accounts.ask_to_erase(self.actor, self.player.id)
        self.success_url = signing_url(request, self.get_success_url())
        return "Nothing changes until it is signed."
