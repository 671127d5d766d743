"""What each release stored, kept so that every later release is tested against it.

`deploy/bench keep_release NAME` adds a folder, made by the code as it stands. Never change one.
"""

KEYS = {
    f"CASINO_{name}_KEY": f"a {name.lower()} key for tests"
    for name in ("SECRET", "CARD", "PIN", "SIGNING")
}
