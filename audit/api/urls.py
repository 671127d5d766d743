from django.urls import path

from . import record, staff

urlpatterns = [
    path("staff/sign-in/", staff.SignIn.as_view()),
    path("staff/sign-out/", staff.SignOut.as_view()),
    path("log/", record.Log.as_view()),
    path("ledger/", record.Ledger.as_view()),
]
