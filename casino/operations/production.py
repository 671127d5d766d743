"""The checks that must pass before the service starts with CASINO_PRODUCTION set."""

from collections.abc import Mapping

from ..errors import Failure

_KEYS = tuple(f"CASINO_{name}_KEY" for name in ("SECRET", "CARD", "PIN", "SIGNING"))
_NEEDED = ("DATABASE_URL", "CASINO_ALLOWED_HOSTS", "CASINO_CHECKPOINT_DIR", *_KEYS)
_SHORTEST_KEY = 50


def check_environment(environment: Mapping[str, str], *, demo: bool) -> None:
    """Fail if a setting is missing, if the keys are short or shared, or if the demo is on."""
    if missing := [name for name in _NEEDED if not environment.get(name)]:
        raise Failure(f"Production needs {', '.join(missing)}. `casino keys --new` makes keys.")
    keys = [environment[name] for name in _KEYS]
    if len(set(keys)) < len(keys) or min(map(len, keys)) < _SHORTEST_KEY:
        raise Failure(f"The four keys must differ, and have {_SHORTEST_KEY} characters or more.")
    if demo:
        raise Failure("Production cannot be the demo. Leave out --demo and CASINO_DEMO.")


def check_database() -> None:
    """Fail if the database is the demo's, or has an active demo account."""
    from audit.models import Staff

    from ..demo.seed import is_demo

    if is_demo() or Staff.objects.filter(username__startswith="demo-", is_active=True).exists():
        raise Failure("This database has demo accounts, so production will not start on it.")
