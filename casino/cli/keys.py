"""`casino keys`: show the public key, make a set of keys, or replace one."""

import json
import os
from argparse import Namespace

from django.conf import settings

from audit.log import checkpoint_files, naming
from audit.log.proof.notes import Signer

from ..embedded.data_dir import KEYS, DataDir, new_key
from ..errors import Failure


def run(options: Namespace) -> int:
    """Print new keys or the public key, or rotate one key.

    A key that came from the environment is not stored: its new variables are printed.
    """
    data = DataDir.from_environment()
    if options.new:
        return _show(options, {f"CASINO_{name.upper()}_KEY": new_key() for name in KEYS})
    keys = keys_in_use()
    if options.rotate:
        keys = _rotated(keys, options.rotate)
        if os.environ.get(f"CASINO_{options.rotate.upper()}_KEY"):
            retired = _retired_list(options.rotate)
            changed = {
                f"CASINO_{options.rotate.upper()}_KEY": keys[options.rotate],
                f"CASINO_{retired.upper()}_KEYS": keys[retired],
            }
            if options.rotate == "signing":
                changed["CASINO_LOG_ORIGIN"] = keys["origin"]
            return _show(options, changed)
        stored = data.read_keys()
        stored |= {name: value for name, value in keys.items() if value != keys_in_use()[name]}
        data.write_secret("keys.json", json.dumps(stored, indent=2))
    summary = {
        "public_key": str(Signer(keys["signing"], keys["origin"] or _origin()).public),
        "checkpoints": settings.CHECKPOINT_DIR,
    }
    if options.rotate:
        summary["next"] = "restart the service"
    if options.rotate == "signing" and settings.WITNESSES:
        summary["next"] = "have each witness follow this key, and restart the service"
    return _show(options, summary)


def keys_in_use() -> dict[str, str]:
    """Return the current and earlier keys, wherever they came from, as ``keys.json`` has them."""
    earlier = {
        "old_secret": settings.SECRET_KEY_FALLBACKS,
        "old_card": settings.OLD_CARD_KEYS,
        "old_pin": settings.OLD_PIN_KEYS,
        "retired_public": settings.RETIRED_PUBLIC_KEYS,
    }
    if not settings.CARD_KEY:
        raise Failure(
            f"There are no keys, in the environment or in {DataDir.from_environment().path}."
        )
    current = {name: getattr(settings, f"{name.upper()}_KEY") for name in KEYS}
    current["origin"] = settings.LOG_ORIGIN
    return current | {name: ",".join(values) for name, values in earlier.items()}


def _rotated(keys: dict[str, str], name: str) -> dict[str, str]:
    """Return the keys with one replaced.

    The old key stays, to read what it wrote. Of a signing key only the public half does,
    and the log's name is fixed, as it may have been derived from that key.
    """
    retired = _retired_list(name)
    old = keys[name]
    if name == "signing":
        keys = keys | {"origin": _origin()}
        old = str(Signer(old, keys["origin"]).public)
    earlier = ",".join(key for key in (old, keys[retired]) if key)
    return keys | {name: new_key(), retired: earlier}


def _origin() -> str:
    """Return the log's present name, without the database."""
    try:
        return naming.origin(checkpoint_files.latest)
    except OSError as error:
        raise Failure(f"Cannot read {checkpoint_files.cause_of(error)}.") from None


def _retired_list(name: str) -> str:
    """Name the list that holds a key's earlier values."""
    return "retired_public" if name == "signing" else f"old_{name}"


def _show(options: Namespace, values: dict[str, str]) -> int:
    """Print the values, as JSON or as NAME=value lines, and return the status of success."""
    lines = (f"{name}={value}" for name, value in values.items())
    print(json.dumps(values) if options.json else "\n".join(lines))
    return 0
