"""`casino staff`: add a member of staff, reset a password, or shut an account."""

import json
from argparse import Namespace

from ..embedded.data_dir import DataDir
from .django_setup import django_ready, require_migrated


def run(options: Namespace) -> int:
    """Change the account, and print any new password.

    A reset or a shut account also loses its second factor.
    """
    with django_ready(DataDir.from_environment()):
        from audit.actors import SYSTEM, Role
        from audit.identity import second_factor, staff

        require_migrated()
        password = None if options.disable else staff.new_password()
        if options.add and password:
            staff.add_staff(SYSTEM, options.username, Role(options.add), password)
        else:
            staff.set_password(SYSTEM, options.username, password)
            member = staff.find_staff(options.username)
            if member.totp_secret:
                second_factor.turn_off(SYSTEM, member.pk)
    if options.json:
        print(json.dumps({"username": options.username, "password": password}))
    elif password:
        print(f"The password of {options.username} is {password}")
    else:
        print(f"{options.username} can no longer sign in.")
    return 0
