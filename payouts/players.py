"""Players, their cards and their PINs."""

import secrets

from audit import crypto
from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log.journal import ACCESS, SETUP, journal_of, record
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, NAME_TAKEN, one_transaction

from . import books
from .models import Player
from .problems import LOCKED_OUT, WRONG_PIN

MOST_WRONG_PINS = 5


def find_player(player_id: int, *, lock: bool = False) -> Player:
    return find(Player.objects.all(), player_id, "player", lock=lock)


def require_own(actor: Actor, player_id: int) -> None:
    """Refuse a kiosk that names anybody but the player who is signed in at it."""
    if actor.role == Role.PLAYER and actor.player != player_id:
        raise FORBIDDEN("A kiosk speaks only for the player signed in at it.")


def account_of(player_id: int) -> str:
    """Return the name of a player's account in the books."""
    return books.account_name(books.Kind.PLAYER, player_id)


def is_locked_out(player: Player) -> bool:
    """Say whether a player has given too many wrong PINs."""
    return player.wrong_pins >= MOST_WRONG_PINS


def register(actor: Actor, name: str, pin: str, card: str | None = None) -> Player:
    """Register a player with an empty account. Without a ``card``, a number is made up."""
    require(actor, Permission.REGISTER_PLAYERS)
    pin_hash = crypto.hash_pin(pin)
    card = card or str(10**11 + secrets.randbelow(9 * 10**11))
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that players commit in the order of their ids.
        if Player.objects.filter(card=card).exists():
            raise NAME_TAKEN(f"Card {card} belongs to another player.")
        player = Player.objects.create(name=name, card=card, pin_hash=pin_hash)
        books.open_accounts([books.Kind.PLAYER], player.pk)
        journal.write(EntryKind.PLAYER_REGISTERED, {"player": player.pk})
    return player


def unlock(actor: Actor, player_id: int, new_pin: str | None = None) -> Player:
    """Lift a lock-out, and replace the PIN if a new one is given."""
    require(actor, Permission.REGISTER_PLAYERS if new_pin else Permission.UNLOCK_PLAYERS)
    with journal_of(ACCESS, actor) as journal:
        player = find_player(player_id, lock=True)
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


def _count_miss(actor: Actor, player: Player, attempt: bytes) -> None:
    """Count and log a wrong PIN, unless the request is a retry of the last one."""
    if attempt == player.last_wrong_attempt:
        return
    player.wrong_pins = min(player.wrong_pins + 1, MOST_WRONG_PINS)
    player.last_wrong_attempt = attempt
    player.save(update_fields=["wrong_pins", "last_wrong_attempt"])
    data = {"player": player.pk, "locked_out": is_locked_out(player)}
    record(ACCESS, actor, EntryKind.PLAYER_PIN_REFUSED, data)
