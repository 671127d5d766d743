"""Which columns ``verify`` checks, and why it leaves the others. ``columns.toml`` lists them."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Coverage:
    """How each column of one database table is checked. ``columns.toml`` explains the members."""

    called: str = ""
    logged: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    compared_by: str = ""
    compared: list[str] = field(default_factory=list)
    exempt: dict[str, list[str]] | str = field(default_factory=dict)

    @cached_property
    def watched(self) -> list[str]:
        """The columns whose every change is logged."""
        return self.logged + self.private


_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
COVERAGE = {table: Coverage(**members) for table, members in _LISTED.items()}
WATCHED = {table: coverage for table, coverage in COVERAGE.items() if coverage.watched}
