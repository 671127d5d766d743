from django.urls import URLPattern, URLResolver, include, path

from . import devices, events, floor, games, history, play, rulings, seats

at_a_seat = [
    path("add-on/", seats.AddOn.as_view()),
    path("sit-out/", seats.SitOut.as_view()),
    path("come-back/", seats.ComeBack.as_view()),
    path("straddle/", seats.Straddle.as_view()),
    path("leave/", seats.Leave.as_view()),
    path("tip/", seats.Tip.as_view()),
    path("take-away/", seats.TakeAway.as_view()),
    path("recount/", seats.Recount.as_view()),
]

at_a_table: list[URLPattern | URLResolver] = [
    path("", floor.OneTable.as_view()),
    path("events/", events.Events.as_view()),
    path("open/", floor.Open.as_view()),
    path("pause/", floor.Pause.as_view()),
    path("close/", floor.Close.as_view()),
    path("sign-on/", floor.SignOn.as_view()),
    path("sign-off/", floor.SignOff.as_view()),
    path("resume/", rulings.Resume.as_view()),
    path("void/", rulings.Void.as_view()),
    path("floor-call/", rulings.CallFloor.as_view()),
    path("overrule/", rulings.Overrule.as_view()),
    path("kill/", rulings.Kill.as_view()),
    path("reports/", rulings.MakeReport.as_view()),
    path("reports/preview/", rulings.Preview.as_view()),
    path("undo/", rulings.Undo.as_view()),
    path("corrections/", rulings.Correct.as_view()),
    path("results/", rulings.RecordResult.as_view()),
    path("gaps/", rulings.RecordGap.as_view()),
    path("hands/", play.StartHand.as_view()),
    path("actions/", play.Act.as_view()),
    path("clock/", play.CallClock.as_view()),
    path("seats/", seats.SitDown.as_view()),
    path("seats/<int:seat>/", include(at_a_seat)),
]

urlpatterns = [
    path("me/", devices.Me.as_view()),
    path("devices/", devices.Devices.as_view()),
    path("devices/enrol/", devices.Enrol.as_view()),
    path("devices/<int:device_id>/revoke/", devices.Revoke.as_view()),
    path("kiosk/sign-in/", devices.PlayerSignIn.as_view()),
    path("kiosk/sign-out/", devices.PlayerSignOut.as_view()),
    path("room/", games.Room.as_view()),
    path("games/", games.Games.as_view()),
    path("tables/", floor.Tables.as_view()),
    path("tables/<int:table_id>/", include(at_a_table)),
    path("players/<int:player_id>/hands/", history.PlayerHands.as_view()),
    path("hands/<int:number>/", history.PastHand.as_view()),
    path("ledger/<int:number>/", history.LedgerHand.as_view()),
]
