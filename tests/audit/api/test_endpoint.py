import pytest
from rest_framework.permissions import BasePermission

from tables.api import games


class Shut(BasePermission):
    message = "Not from this network."

    def has_permission(self, request, view):
        return False


@pytest.mark.parametrize(("view", "path"), [(games.Games, "games/"), (games.Room, "room/")])
def test_a_routes_permission_classes_are_checked_too(floor, monkeypatch, view, path):
    assert floor.supervisor.send("get", path).status == 200
    monkeypatch.setattr(view, "permission_classes", [Shut])
    status, _, body = floor.transport(
        "get",
        f"/api/v1/{path}",
        b"",
        {"Content-Type": "", "Authorization": f"Bearer {floor.supervisor.token}"},
    )
    assert status == 403
    assert Shut.message in body.decode()
