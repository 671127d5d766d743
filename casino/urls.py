from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from . import health

api: list[URLPattern | URLResolver] = [
    path("", include("audit.api.urls")),
    path("", include("payouts.api.urls")),
    path("", include("tables.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="docs"),
]
if settings.DEMO:
    api.append(path("demo/", include("casino.demo.urls")))

urlpatterns = [
    path("api/v1/", include(api)),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("", RedirectView.as_view(pattern_name="docs")),
]

handler400 = "casino.problems.bad_request"
handler404 = "casino.problems.not_found"
handler500 = "casino.problems.server_error"
