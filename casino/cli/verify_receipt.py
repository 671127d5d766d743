"""`casino verify RECEIPT`: check one player's receipt for a hand, and print the cards it proves."""

import json
from dataclasses import asdict

from audit.log.proof.notes import PublicKey
from tables.history.receipt_check import (
    BrokenReceipt,
    Proved,
    check_receipt,
    read_receipt,
)

NO_KEY = (
    "No public key was given, so the signature was checked only against the key in the file. "
    "Anybody could have made the whole file. Give --public-key."
)
FOR_THE_AUDITOR = (
    "That the pack came from the secret and the players' randomness is checked by an auditor. "
    "A receipt cannot show it, as the secret would give away every folded hand."
)


def run(content: bytes, keys: list[PublicKey], *, as_json: bool) -> int:
    """Print what a receipt proves, or else what fails and return 1. Raise ``NotAReceipt``."""
    receipt = read_receipt(content)
    whose = {"hand": receipt.hand, "seat": receipt.seat}
    where = f"hand {receipt.hand}, seat {receipt.seat}"
    try:
        proved = check_receipt(receipt, keys)
    except BrokenReceipt as error:
        faults = [{"where": where, "what": str(error), "tampering": True}]
        line = f"BROKEN receipt for {where}: {error}"
        if as_json:
            print(json.dumps({"ok": False, **whose, "faults": faults, "notes": []}))
        else:
            _print_safely(line)
        return 1
    notes = _notes(proved, has_key=bool(keys))
    if as_json:
        print(json.dumps({"ok": True, **whose, **asdict(proved), "faults": [], "notes": notes}))
        return 0
    print(f"The receipt for {where} holds. These cards were fixed before they were dealt:")
    for name, cards in proved.cards.items():
        _print_safely(f"  {name}: {' '.join(cards)}")
    _print_safely(f"The table committed to its secret first: {proved.commitment}")
    for randomness in proved.randomness:
        _print_safely(f"You then added this randomness: {randomness}")
    for note in notes:
        _print_safely(f"Note: {note}")
    return 0


def _notes(proved: Proved, *, has_key: bool) -> list[str]:
    """List what the receipt leaves unproved."""
    notes = [] if has_key else [NO_KEY]
    if not proved.randomness:
        notes.append("You added no randomness to this hand's shuffle.")
    if proved.withdraws:
        notes.append(
            f"The table withdrew an earlier commitment for this hand, {proved.withdraws}, with any "
            "randomness that was added to it. Only a restore or a lost key should cause that."
        )
    if proved.unproved:
        notes.append(
            f"Not proved: {' '.join(proved.unproved)}. Each was passed on from a hand that was "
            "never shown, so its place stays closed."
        )
    return [*notes, FOR_THE_AUDITOR]


def _print_safely(line: str) -> None:
    """Print a line, escaped if the file has put anything in it that could command a terminal."""
    print(line if line.isprintable() else ascii(line))
