"""`casino void-hands`: void every hand in play, under two supervisors' passwords."""

import json
import sys
from argparse import Namespace
from getpass import getpass

from audit.actors import Actor

from .django_setup import existing_database


def run(options: Namespace) -> int:
    """Check both passwords, and void the hands."""
    with existing_database():
        from tables.pit import recovery

        first, second = map(_identify, options.supervisors)
        voided = recovery.void_every_hand(first, second, options.reason)
    message = f"Hands made void, with every chip returned: {', '.join(map(str, voided)) or 'none'}."
    print(json.dumps({"voided": voided}) if options.json else message)
    return 0


def _identify(username: str) -> Actor:
    """Ask for somebody's password. Their one-time codes would be lost with the card key."""
    from audit.identity import staff

    member = staff.find_staff(username)
    actor = member.actor
    if sys.stdin.isatty():
        password = getpass(f"The password of {member.username}: ")
    else:
        password = sys.stdin.readline().removesuffix("\n")
    staff.confirm_password(actor, password)
    return actor
