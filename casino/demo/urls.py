"""The routes and the page that exist only in the demo."""

from django.urls import include, path

from . import api, entrance

routes = [
    path("", api.Status.as_view()),
    path("dealers/", api.HireDealer.as_view()),
    path("tables/<int:table_id>/bots/", api.AddBots.as_view()),
    path("tables/<int:table_id>/stage/", api.Stage.as_view()),
    path("tables/<int:table_id>/clear/", api.Clear.as_view()),
    path("tables/<int:table_id>/expire/", api.Expire.as_view()),
]

urlpatterns = [
    path("api/v1/demo/", include(routes)),
    path("demo/<slug:secret>/", entrance.Entrance.as_view()),
]
