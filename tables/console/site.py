"""The admin site: who may enter, where each role lands, and what it is offered."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.views import View

from audit.actors import Role
from audit.models import Alarm
from audit.policy.permissions import Permission, held_by, may

from ..models import Table
from .session import actor_at
from .sign_in import SignIn, sign_out

_HOME_PAGES = {
    Role.DEALER: "admin:floor",
    Role.SUPERVISOR: "admin:floor",
    Role.CASHIER: "admin:players",
    Role.AUDITOR: "admin:ledger",
}

# What a role works in all day is not folded into a menu.
_UNFOLDED = {
    Role.DEALER: ("floor",),
    Role.SUPERVISOR: ("floor",),
    Role.CASHIER: ("players", "redeem", "drawer"),
    Role.AUDITOR: (),
}


@dataclass(frozen=True)
class Link:
    """An item of the console's menu, and the roles that are offered it."""

    label: str
    route: str
    roles: tuple[Role, ...]
    menu: str = ""


class Console(AdminSite):
    """The admin site, with the console's own pages, menu and sign-in."""

    def __init__(self) -> None:
        super().__init__("admin")
        self.pages: list[URLPattern] = []
        self.links: list[Link] = []

    def add_page(self, route: str, page: type[View], name: str) -> None:
        """Serve a page at ``route``, to signed-in staff only."""
        self.pages.append(path(route, self.admin_view(page.as_view()), name=name))

    def has_permission(self, request: HttpRequest) -> bool:
        return actor_at(request).is_authenticated and request.user.is_authenticated

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Return the console's pages and the lists of registered models.

        None of the stock views that write is here: each change must pass through a service.
        """
        lists = (
            path(f"{model._meta.app_label}/{model._meta.model_name}/", (admin.urls, None, None))
            for model, admin in self._registry.items()
        )
        return [
            path("", self.admin_view(self.land), name="index"),
            path("login/", SignIn.as_view(), name="login"),
            path("logout/", sign_out, name="logout"),
            *self.pages,
            *lists,
        ]

    def land(self, request: HttpRequest) -> HttpResponse:
        """Send a dealer to the table that they deal at, and anyone else to their role's page."""
        actor = actor_at(request)
        own_table = Table.objects.filter(dealer=actor.staff).values_list("pk", flat=True).first()
        if own_table:
            return redirect("admin:table", own_table)
        return redirect(_HOME_PAGES[actor.role])

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """Return what every page shows: the room's name, this role's menus and any alarms."""
        actor = actor_at(request)
        menus: dict[str, list[dict[str, Any]]] = {}
        for link in self.links:
            if actor.role in link.roles:
                url = reverse(f"admin:{link.route}")
                item = {"label": link.label, "url": url, "here": request.path.startswith(url)}
                is_folded = link.menu and link.route not in _UNFOLDED[actor.role]
                menus.setdefault(link.menu if is_folded else link.label, []).append(item)
        return {
            "site_header": settings.ROOM_NAME,
            "role": actor.role,
            "may": held_by(actor),
            "menus": menus,
            "banners": Alarm.objects.all() if may(actor, Permission.SEE_REPORTS) else (),
        }


site = Console()
