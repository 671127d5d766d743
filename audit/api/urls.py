"""The URLs of staff sign-in, the log, its proofs and the hand ledger."""

from django.urls import path

from . import proofs, record, service_accounts, staff, staff_accounts, verifications, witnesses

urlpatterns = [
    path("staff/sign-in/", staff.SignIn.as_view()),
    path("staff/sign-out/", staff.SignOut.as_view()),
    path("service-accounts/", service_accounts.ServiceAccounts.as_view()),
    path(
        "service-accounts/<int:account_id>/revoke/", service_accounts.RevokeServiceAccount.as_view()
    ),
    path("staff/", staff_accounts.AllStaff.as_view()),
    path("staff/<int:staff_id>/", staff_accounts.OneOfStaff.as_view()),
    path("staff/me/credentials/", staff_accounts.ChangeOwnCredentials.as_view()),
    path("staff/me/codes/", staff_accounts.TurnOnCodes.as_view()),
    path("verifications/", verifications.Verifications.as_view()),
    path("alarms/", verifications.Alarms.as_view()),
    path("log/", record.Log.as_view()),
    path("log/search/", record.Events.as_view()),
    path("checkpoints/", proofs.Checkpoints.as_view()),
    path("checkpoints/export/", witnesses.CheckpointsFile.as_view()),
    path("checkpoints/public-key/", witnesses.PublicKeyFile.as_view()),
    path("witnesses/", witnesses.Witnesses.as_view()),
    path("proofs/inclusion/", proofs.Inclusion.as_view()),
    path("proofs/consistency/", proofs.Consistency.as_view()),
    path("ledger/", record.Ledger.as_view()),
]
