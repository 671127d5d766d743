"""The root URLs: the API, the console, the kiosk, the lobby board and the probes."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from tables.console.urls import site

from .web import health

routes: list[URLPattern | URLResolver] = [
    path("", include("tables.api.urls")),
    path("", include("audit.api.urls")),
    path("", include("payouts.api.urls")),
]

urlpatterns = [
    path("api/v1/", include(routes)),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(), name="docs"),
    path("admin/api/", include(routes)),
    path("admin/", site.urls),
    path("kiosk/", TemplateView.as_view(template_name="kiosk.html"), name="kiosk"),
    path("board/", TemplateView.as_view(template_name="board.html"), name="board"),
    path("board/clock/", TemplateView.as_view(template_name="board.html"), name="tournament_clock"),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", health.metrics),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("kiosk", RedirectView.as_view(pattern_name="kiosk")),
    path("board", RedirectView.as_view(pattern_name="board")),
    path("", RedirectView.as_view(pattern_name="docs")),
]
if settings.DEMO:
    urlpatterns.append(path("", include("casino.demo.urls")))

handler400 = "casino.web.problems.bad_request"
handler404 = "casino.web.problems.not_found"
handler500 = "casino.web.problems.server_error"
