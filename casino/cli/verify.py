"""`casino verify`"""

import json
import os
from argparse import Namespace
from dataclasses import asdict

from ..embedded.data_dir import DataDir
from ..errors import Failure
from .django_setup import django_ready, require_migrated
from .progress import progress


def run(options: Namespace) -> int:
    data = DataDir.from_environment()
    if not os.environ.get("DATABASE_URL") and not data.cluster.exists():
        raise Failure(f"There is no database in {data.path}. Give --data-dir, or DATABASE_URL.")
    with django_ready(data):
        from ..verification import CHECKS, verify

        require_migrated()
        with progress("Verifying", len(CHECKS)) as advance:
            report = verify(advance)
    if options.json:
        faults = [asdict(fault) for fault in report.faults]
        print(json.dumps({"ok": not faults, **report.counts, "faults": faults}))
    elif report.faults:
        for fault in report.faults:
            print(f"{'BROKEN' if fault.tampering else 'DIFFERS'} {fault.where}: {fault.what}")
    else:
        counts = ", ".join(f"{count} {name}" for name, count in report.counts.items())
        print(f"The record is whole and the books balance: {counts}.")
    return 1 if report.faults else 0
