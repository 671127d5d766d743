"""A rotation goes on without a dealer who is absent."""

import pytest

from audit.actors import SYSTEM
from audit.identity import staff
from tests.support.console import Console


@pytest.fixture
def ring(floor):
    tables = [floor.live(0, name="One"), floor.live(0, name="Two")]
    dealers = [*(table.dealer for table in tables), floor.hire("dealer")]
    made = floor.supervisor.post(
        "rotations/", name="Pit", tables=[t.id for t in tables], dealers=[d.id for d in dealers]
    )
    push = f"rotations/{made['id']}/push/"
    floor.supervisor.post(push)
    return tables, dealers, push


def dealing(floor, tables):
    return [table.view(floor.supervisor)["dealer"] for table in tables]


def test_a_disabled_dealer_is_skipped_and_the_rest_keep_turning(floor, ring):
    tables, (first, second, third), push = ring
    staff.set_password(SYSTEM, second.username, None)
    pushed = floor.supervisor.post(push)
    assert [(each["dealer"], each["reason"]) for each in pushed["skipped"]] == [
        (second.id, "is disabled")
    ]
    assert (dealing(floor, tables), pushed["without_dealer"]) == ([third.id, first.id], [])
    floor.supervisor.post(push)
    assert dealing(floor, tables) == [first.id, third.id]


def test_the_supervisor_is_told_who_was_skipped_and_which_table_has_no_dealer(floor, ring):
    tables, (first, second, third), push = ring
    elsewhere = floor.live(0, name="Far")
    floor.supervisor.post(elsewhere / "sign-on", dealer=third.id)
    staff.set_password(SYSTEM, first.username, None)
    page = Console(floor.supervisor).send(push)
    assert f"Skipped: {first.username} is disabled." in page
    assert f"Skipped: {third.username} is signed on at Far." in page
    assert "Two has no dealer." in page
    assert dealing(floor, tables) == [second.id, None]
    third.post(elsewhere / "sign-off")
    floor.supervisor.post(push)
    assert dealing(floor, tables) == [third.id, second.id]
