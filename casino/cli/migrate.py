"""`casino migrate`: bring the database up to date, as its owner."""

import json
from argparse import Namespace

from django.core.management import call_command

from ..embedded.data_dir import DataDir
from ..errors import Failure
from .django_setup import django_ready


def run(options: Namespace) -> int:
    """Run the migrations, and give the service's role its rights if one is named."""
    with django_ready(DataDir.from_environment()):
        from ..operations.grants import grant_to_service, is_fit_role

        if options.service_role and not is_fit_role(options.service_role):
            raise Failure(
                "The service's role must exist, and be neither a superuser nor the owner."
            )
        call_command("migrate", verbosity=0)
        if options.service_role:
            grant_to_service(options.service_role)
    print(json.dumps({"migrated": True}) if options.json else "The database is up to date.")
    return 0
