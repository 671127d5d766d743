"""`casino staff`"""

import json
import secrets
from argparse import Namespace

from ..embedded.data_dir import DataDir
from ..errors import Failure
from .django_setup import django_ready, require_migrated


def run(options: Namespace) -> int:
    password = None if options.disable else secrets.token_urlsafe(12)
    with django_ready(DataDir.from_environment()):
        from audit import second_factor, staff
        from audit.actors import SYSTEM, Role
        from audit.models import Staff
        from audit.problems import Refusal

        require_migrated()
        try:
            if options.add and password:
                staff.add_staff(SYSTEM, options.username, Role(options.add), password)
            else:
                staff.set_password(SYSTEM, options.username, password)
                for member in Staff.objects.filter(
                    username=options.username, totp_secret__isnull=False
                ):
                    second_factor.turn_off(SYSTEM, member.pk)
        except Refusal as refusal:
            raise Failure(refusal.detail) from None
    if options.json:
        print(json.dumps({"username": options.username, "password": password}))
    elif password:
        print(f"The password of {options.username} is {password}")
    else:
        print(f"{options.username} can no longer sign in.")
    return 0
