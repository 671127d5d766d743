"""`casino upgrade-postgres`: move the private database to a later major version."""

import json
import os
from argparse import Namespace

from ..embedded.data_dir import DataDir
from ..embedded.upgrade import finish_upgrade, upgrade
from ..errors import Failure


def run(options: Namespace) -> int:
    """Upgrade the data directory's database, which nothing else may be using."""
    data = DataDir.from_environment()
    if os.environ.get("DATABASE_URL"):
        raise Failure("DATABASE_URL names a server of your own. Upgrade it with pg_upgrade.")
    if not data.cluster.exists() and not data.upgraded_cluster.exists():
        raise Failure(f"There is no database in {data.path}. Give --data-dir.")
    with data.lock("service", wait=False) as free:
        if not free:
            raise Failure(f"Another casino command is running on {data.path}. Stop it first.")
        if not finish_upgrade(data):
            if options.to <= data.major_version():
                raise Failure(f"The database is on PostgreSQL {data.major_version()} already.")
            try:
                upgrade(data, options.to)
            except OSError as error:
                raise Failure(f"The upgrade failed: {error}") from None
        major = data.major_version()
    message = (
        f"The database is on PostgreSQL {major}. Run `casino verify`. "
        f"The old version's files are still in {data.path}, for you to remove."
    )
    print(json.dumps({"postgres": major}) if options.json else message)
    return 0
