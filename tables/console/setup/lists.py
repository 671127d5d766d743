"""The admin's own lists, with the console's forms in place of those that would write a row."""

from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from audit.policy.permissions import Permission, may

from ..pages import CommandPage
from ..session import actor_at


class SetupList(admin.ModelAdmin):  # type: ignore[type-arg]
    """A model's admin list, whose links to add and change lead to console pages."""

    add_page: ClassVar[type[CommandPage]]
    change_page: ClassVar[type[CommandPage]]
    heading: ClassVar[str]
    actions = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        name = f"{self.opts.app_label}_{self.opts.model_name}"
        listing = guard(self.changelist_view)
        return [
            path("", listing, {"extra_context": {"title": self.heading}}, f"{name}_changelist"),
            path("add/", guard(self.add_page.as_view()), name=f"{name}_add"),
            path("<int:pk>/change/", guard(self.change_page.as_view()), name=f"{name}_change"),
        ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only exact tests of the list's own filters.

        Django's own allows any test of any column, by which a hash could be spelled out.
        """
        return lookup in {f"{name}__exact" for name in self.list_filter} and value.isalnum()

    def get_list_display_links(self, request: HttpRequest, list_display: Any) -> Any:
        return list_display[:1] if self.has_change_permission(request) else None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(actor_at(request), Permission.SEE_SET_UP)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may(actor_at(request), self.add_page.permission)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
