"""Levels and prizes, as people type and paste them."""

import pytest
from django.core.exceptions import ValidationError

from tables.console.setup.tournament_fields import LevelsField, PrizesField

LEVELS = [
    {"seconds": 1200, "small": 500, "big": 1000},
    {"seconds": 600},
    {"seconds": 90, "small": 1000, "big": 2000, "ante": 2000},
]


@pytest.mark.parametrize(
    "typed",
    [
        "20 500 1000\n10 break\n1.5 1000 2000 2000",
        "Friday turbo\r\nMinutes\tSmall\tBig\tAnte\r\n\r\n20\t500\t1,000\t\r\n"
        "10\tBREAK\r\n1.5\t1,000\t2,000\t2,000",
        "20,500,1000,\n10,break,,\n,,,\n1.5,1000,2000,2000",
        "20;500;1.000\nBreak 10\n1.5;1.000;2.000;2.000",
        "20 min 500/1,000\n10 minutes break\n1.5 min, 1,000 / 2,000, ante 2,000",
        LevelsField(1).prepare_value([{"small": 0, "big": 0, "ante": 0} | each for each in LEVELS]),
    ],
)
def test_levels_read_the_same_however_they_are_laid_out(typed):
    assert LevelsField(1).clean(typed) == LEVELS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 20 100 200 25", "no level number"),
        ("20 100", "two stakes"),
        ("20 1,5 200", "whole numbers"),
        ("20 100 200\n0 100 200", "Line 2"),
        ("20 100 200\nLevel two", "Line 2"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        LevelsField(1).clean(typed)


@pytest.mark.parametrize(
    "typed", ["10: 62.5 37.5", "Entries\tShares\n10\t62.5%\t37.5%", "10,62.5,37.5"]
)
def test_prizes_read_the_same_however_they_are_laid_out(typed):
    assert PrizesField(1).clean(typed) == [{"entries": 10, "shares": [6250, 3750]}]
