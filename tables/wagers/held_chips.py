"""Chips that a live table would credit to an account, held until a supervisor signs for them.

A live stack is only the dealer's word, so it cannot raise an account by itself.
"""

from audit import signatures
from audit.log.journal import Journal
from payouts import books, players
from payouts.books import Kind
from payouts.currency import show
from payouts.models import PostingKind

from ..state.table_state import TableState, find_table, lock_table


class HeldChips(signatures.Act):
    """The base of the acts that move a live table's chips on to a player's account."""

    @classmethod
    def hold(cls, state: TableState, player: int, amount: int, **details: int) -> str:
        """Ask for the signature, and return the account to which the caller posts the amount."""
        serial = state.next_serial()
        books.open_accounts([Kind.HELD], serial)
        account = books.account_name(Kind.HELD, serial)
        request = cls.ask(
            state.journal,
            f"player:{player}",
            amount,
            player=player,
            account=account,
            table=state.table.pk,
            dealer=state.table.dealer_id,
            **details,
        )
        state.held.append(request)
        return account

    @property
    def amount(self) -> int:
        return self.request.amount or 0

    @property
    def player_name(self) -> str:
        return players.find_player(self.details["player"]).name

    @property
    def table_name(self) -> str:
        return find_table(self.details["table"]).name

    def involved(self) -> list[int | None]:
        return [self.details["dealer"]]

    def carry_out(self, journal: Journal) -> None:
        player = players.find_player(self.details["player"], lock=True).pk
        legs = {self.details["account"]: -self.amount, players.payee_account(player): self.amount}
        books.post(journal, PostingKind.HAND_IN_PAID, legs, player=player)

    def outcome(self) -> str:
        return f"{show(self.amount)} is now in the player's account."

    def give_up(self, journal: Journal) -> None:
        """Record the chips as having left the table, in whichever shift is open there now."""
        state = lock_table(self.details["table"], journal.actor)
        legs = {self.details["account"]: -self.amount, state.account(Kind.CHIPS): self.amount}
        state.post(PostingKind.HAND_IN_REFUSED, legs, player=self.details["player"])
        state.save()


class HandIn(HeldChips):
    """Chips that were handed in beyond what the sitting drew from the account."""

    kind = "hand_in"

    def summary(self) -> signatures.Summary:
        returned = self.details["returned"]
        if returned:
            drawn = f"The {show(returned)} drawn from the account has gone back to it."
        else:
            drawn = "The sitting drew nothing from the account."
        return signatures.Summary(
            f"Chips handed in by {self.player_name} at {self.table_name}",
            f"The dealer took in {show(returned + self.amount)}. {drawn}",
            f"The account has {show(self.amount)} more. Check the chips in the tray first.",
        )


class CarriedShare(HeldChips):
    """The share of a carried pot that falls to a player who has left."""

    kind = "carried_share"

    def summary(self) -> signatures.Summary:
        return signatures.Summary(
            f"Share of a carried pot for {self.player_name}, who has left {self.table_name}",
            f"The table broke up with a pot of {show(self.details['pot'])} still carried.",
            f"The account has {show(self.amount)} more. Check the chips in the tray first.",
        )
