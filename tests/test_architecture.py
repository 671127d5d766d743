"""The rules of the layout that import-linter cannot state."""

import re
import tomllib

import pytest

from tests.support.python_names import APPS
from tests.support.service import ROOT


def sources(*packages):
    for package in packages:
        path = ROOT / package.replace(".", "/")
        yield from path.rglob("*.py") if path.is_dir() else [path.with_suffix(".py")]


def matching(pattern, paths):
    return sorted(
        str(path.relative_to(ROOT)) for path in paths if re.search(pattern, path.read_text())
    )


@pytest.mark.parametrize("app", APPS)
def test_no_app_has_more_than_twelve_loose_modules(app):
    assert 0 < len(list((ROOT / app).glob("*.py"))) <= 12


def test_no_service_imports_djangos_http_machinery():
    """Import-linter can forbid all of Django, but not a part of it."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (no_http,) = [each for each in contracts["contracts"] if "HTTP" in each["name"]]
    http = r"(from|import) django(\.| import .*)(http|shortcuts|views|urls|forms|template)\b"
    assert matching(http, sources(*no_http["source_modules"])) == []
    assert matching(http, sources("tables.console"))


def test_only_audit_queries_the_logs_table():
    query = r"\b(Entry|Seal|Unsealed)\.objects|audit_entry"
    assert matching(query, sources("casino", "tables", "payouts")) == []
    assert matching(query, sources("audit"))
