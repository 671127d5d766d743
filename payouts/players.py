"""Players, their details, their cards and their PINs."""

import secrets
from datetime import timedelta

from django.db.models import Q, QuerySet

from audit import crypto, days
from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log import entries
from audit.log.journal import ACCESS, SETUP, Journal, journal_of, record
from audit.log.kinds import EntryKind
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NAME_TAKEN, Refusal, one_transaction

from . import books
from .identity import recognition
from .identity.details import FIELDS, Details, details_of, save_details
from .models import Player, fold
from .problems import CLOSED, LOCKED_OUT, WRONG_PIN

MOST_WRONG_PINS = 5


def find_player(player_id: int, *, lock: bool = False) -> Player:
    return find(Player.objects.all(), player_id, "player", lock=lock)


def named(text: str) -> QuerySet[Player]:
    """Return the players with every word of the text in their name, whatever case or accent."""
    words = fold(text).replace(",", " ").split()
    if text and not words:
        return Player.objects.filter(name__contains=text)
    return Player.objects.filter(*(Q(search_name__contains=word) for word in words))


def require_own(actor: Actor, player_id: int) -> None:
    """Refuse a kiosk that names anybody but the player who is signed in at it."""
    if actor.role == Role.PLAYER and actor.player != player_id:
        raise FORBIDDEN("A kiosk speaks only for the player signed in at it.")


def account_of(player_id: int) -> str:
    """Return the name of a player's account in the books."""
    return books.account_name(books.Kind.PLAYER, player_id)


def payee_account(player_id: int) -> str:
    """Return the account for money that a player is owed from before: a merge may have moved it."""
    return account_of(find_player(player_id).merged_into_id or player_id)


def is_locked_out(player: Player) -> bool:
    """Say whether a player has given too many wrong PINs."""
    return player.wrong_pins >= MOST_WRONG_PINS


def new_card_number() -> str:
    return str(10**11 + secrets.randbelow(9 * 10**11))


def register(
    actor: Actor,
    name: str,
    pin: str,
    card: str | None = None,
    details: Details | None = None,
    *,
    namesake: bool = False,
) -> Player:
    """Register a player with an empty account. Without a ``card``, a number is made up.

    Somebody who has a record already is refused, unless they are only its ``namesake``.
    """
    require(actor, Permission.REGISTER_PLAYERS)
    details = details or Details()
    details.check()
    is_strict = controls.are_strict(actor)
    if is_strict and not details.birth_date:
        raise INVALID("Registering takes a date of birth.")
    pin_hash = crypto.hash_pin(pin)
    card = card or new_card_number()
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that players commit in the order of their ids.
        _require_free_card(card)
        if is_strict or details != Details():
            recognition.require_new(name, details, namesake=namesake)
        player = Player.objects.create(
            name=name, search_name=fold(name), card=card, pin_hash=pin_hash
        )
        save_details(player, details)
        recognition.remember(player, details)
        books.open_accounts([books.Kind.PLAYER], player.pk)
        journal.write(EntryKind.PLAYER_REGISTERED, {"player": player.pk, "namesake": namesake})
    return player


def change_details(
    actor: Actor, player_id: int, name: str, details: Details, *, namesake: bool = False
) -> Player:
    """Replace a player's name and details. The log says which changed, and not to what."""
    require(actor, Permission.REGISTER_PLAYERS)
    with journal_of(SETUP, actor) as journal:
        player = find_open(player_id, "change of details")
        before = details_of(player)
        changed = [field for field in FIELDS if getattr(before, field) != getattr(details, field)]
        if name != player.name:
            changed.append("name")
        if not changed:
            return player
        details.check()
        journal.lock()
        if {"name", "birth_date", "document", "other_id"}.intersection(changed):
            recognition.require_new(name, details, namesake=namesake, own=player)
        recognition.remember(player, before)
        player.name = name
        player.search_name = fold(name)
        player.save(update_fields=["name", "search_name"])
        save_details(player, details)
        recognition.remember(player, details)
        journal.write(EntryKind.PLAYER_CHANGED, {"player": player.pk, "fields": sorted(changed)})
    return player


def find_open(player_id: int, what: str) -> Player:
    """Lock and return a player, unless their account is closed. ``what`` ends the refusal."""
    player = find_player(player_id, lock=True)
    if player.closed_at:
        raise CLOSED(f"The player's account is closed, so there can be no {what}.")
    return player


def set_card(journal: Journal, player: Player, card: str | None) -> None:
    """Give a locked player another card, in the set-up chain. The old one stops working."""
    card = card or new_card_number()
    journal.lock()
    _require_free_card(card)
    player.card = card
    player.save(update_fields=["card"])
    journal.write(EntryKind.PLAYER_CARD_REPLACED, {"player": player.pk})


def _require_free_card(card: str) -> None:
    if Player.objects.filter(card=card).exists():
        raise NAME_TAKEN(f"Card {card} belongs to another player.")


def change_own_pin(actor: Actor, pin: str, new_pin: str, attempt: str) -> None:
    """Replace the PIN of the player at a kiosk, who must give the present one."""
    require(actor, Permission.CHANGE_OWN_PIN)
    with journal_of(ACCESS, actor) as journal:
        player = confirm_pin(actor, find_player(actor.player or 0), pin, attempt)
        player.pin_hash = crypto.hash_pin(new_pin)
        player.save(update_fields=["pin_hash"])
        journal.write(EntryKind.PLAYER_PIN_CHANGED, {"player": player.pk})


def who_could_pose_as(player_id: int) -> set[int]:
    """Return the staff who set a player's PIN or document in this gaming day or the last.

    They know what they set, so it proves nothing at their own window.
    """
    since = days.start_of(days.today() - timedelta(days=1))
    changes = [
        *entries.since(ACCESS, since, EntryKind.PLAYER_PIN_RESET),
        *entries.since(SETUP, since, EntryKind.PLAYER_CHANGED),
    ]
    return {
        entry.content["actor"].get("staff")
        for entry in changes
        if entry.data["player"] == player_id
        and (entry.kind == EntryKind.PLAYER_PIN_RESET or "document" in entry.data["fields"])
    }


def unlock(actor: Actor, player_id: int, new_pin: str | None = None) -> Player:
    """Lift a lock-out, and replace the PIN if a new one is given."""
    require(actor, Permission.REGISTER_PLAYERS if new_pin else Permission.UNLOCK_PLAYERS)
    with journal_of(ACCESS, actor) as journal:
        player = find_open(player_id, "PIN")
        player.wrong_pins = 0
        player.last_wrong_attempt = b""
        if new_pin:
            player.pin_hash = crypto.hash_pin(new_pin)
        player.save()
        journal.write(
            EntryKind.PLAYER_PIN_RESET if new_pin else EntryKind.PLAYER_UNLOCKED,
            {"player": player.pk},
        )
    return player


def check_pin(actor: Actor, card: str, pin: str, attempt: str) -> Player:
    """Return the player with this card and PIN, or refuse and count the miss.

    Call it before any other write, as a miss is committed.
    """
    with one_transaction():
        player = Player.objects.select_for_update(no_key=True).filter(card=card).first()
        if player is None:
            crypto.check_pin(pin, "")  # An unknown card takes as long as a wrong PIN.
            record(
                ACCESS, actor, EntryKind.PLAYER_PIN_REFUSED, {"player": None, "locked_out": False}
            )
        elif not is_locked_out(player) and (
            accepted_hash := crypto.check_pin(pin, player.pin_hash)
        ):
            player.wrong_pins = 0
            player.last_wrong_attempt = b""
            player.pin_hash = accepted_hash
            player.save(update_fields=["wrong_pins", "last_wrong_attempt", "pin_hash"])
            return player
        else:
            _count_miss(actor, player, crypto.fingerprint("pin", actor.caller, attempt, pin))
            if is_locked_out(player):
                raise LOCKED_OUT("Too many wrong PINs. A cashier or supervisor can lift the lock.")
        raise WRONG_PIN("The card number or the PIN is wrong.")


def confirm_pin(actor: Actor, player: Player, pin: str, attempt: str) -> Player:
    """Check the PIN of a player who is known already, as ``check_pin`` does."""
    try:
        return check_pin(actor, player.card, pin, attempt)
    except Refusal as refusal:
        if refusal.problem is WRONG_PIN:
            raise WRONG_PIN("The PIN is wrong.") from None
        raise


def _count_miss(actor: Actor, player: Player, attempt: bytes) -> None:
    """Count and log a wrong PIN, unless the request is a retry of the last one."""
    if attempt == player.last_wrong_attempt:
        return
    player.wrong_pins = min(player.wrong_pins + 1, MOST_WRONG_PINS)
    player.last_wrong_attempt = attempt
    player.save(update_fields=["wrong_pins", "last_wrong_attempt"])
    data = {"player": player.pk, "locked_out": is_locked_out(player)}
    record(ACCESS, actor, EntryKind.PLAYER_PIN_REFUSED, data)
