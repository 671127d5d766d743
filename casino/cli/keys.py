"""`casino keys`"""

import json
import os
from argparse import Namespace

from django.conf import settings

from audit.log.proof.notes import Signer

from ..embedded.data_dir import KEYS, DataDir, new_key
from ..errors import Failure


def run(options: Namespace) -> int:
    data = DataDir.from_environment()
    if options.new:
        return _show(options, {f"CASINO_{name.upper()}_KEY": new_key() for name in KEYS})
    keys = keys_in_use()
    if options.rotate:
        keys = _rotated(keys, options.rotate)
        if os.environ.get(f"CASINO_{options.rotate.upper()}_KEY"):
            retired = "retired_public" if options.rotate == "signing" else f"old_{options.rotate}"
            changed = {
                f"{options.rotate}_key": keys[options.rotate],
                f"{retired}_keys": keys[retired],
            }
            return _show(
                options, {f"CASINO_{name.upper()}": value for name, value in changed.items()}
            )
        stored = data.read_keys()
        stored |= {name: value for name, value in keys.items() if value != keys_in_use()[name]}
        data.write_secret("keys.json", json.dumps(stored, indent=2))
    told = {
        "public_key": str(Signer(keys["signing"]).public),
        "checkpoints": settings.CHECKPOINT_DIR,
    }
    return _show(options, told | ({"next": "restart the service"} if options.rotate else {}))


def keys_in_use() -> dict[str, str]:
    """Wherever they came from, in the form of ``keys.json``."""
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
    return current | {name: ",".join(values) for name, values in earlier.items()}


def _rotated(keys: dict[str, str], name: str) -> dict[str, str]:
    """The old key stays, to read what it wrote. Of a signing key only the public half does."""
    kept = "retired_public" if name == "signing" else f"old_{name}"
    old = str(Signer(keys[name]).public) if name == "signing" else keys[name]
    return keys | {name: new_key(), kept: ",".join(filter(None, (old, keys[kept])))}


def _show(options: Namespace, values: dict[str, str]) -> int:
    lines = (f"{name}={value}" for name, value in values.items())
    print(json.dumps(values) if options.json else "\n".join(lines))
    return 0
