"""The URLs of players, the cage and jackpots."""

from django.urls import path

from . import cage, details, drawers, imports, jackpots, players

urlpatterns = [
    path("players/", players.Players.as_view()),
    path("players/<int:player_id>/", players.OnePlayer.as_view()),
    path("players/<int:player_id>/details/", details.OnePlayersDetails.as_view()),
    path("players/<int:player_id>/statement/", players.PlayerStatement.as_view()),
    path("players/<int:player_id>/unlock/", players.Unlock.as_view()),
    path("players/<int:player_id>/pin/", players.ResetPin.as_view()),
    path("players/<int:player_id>/deposits/", cage.Deposits.as_view()),
    path("players/<int:player_id>/withdrawals/", cage.Withdrawals.as_view()),
    path("imports/", imports.Imports.as_view()),
    path("imports/<int:number>/", imports.OneImport.as_view()),
    path("imports/<int:number>/confirm/", imports.ConfirmImport.as_view()),
    path("imports/<int:number>/discard/", imports.DiscardImport.as_view()),
    path("redemptions/", cage.Redemptions.as_view()),
    path("unclaimed/", cage.Unclaimed.as_view()),
    path("requests/<int:number>/pay/", cage.PaySigned.as_view()),
    path("kiosk/pin/", players.ChangeOwnPin.as_view()),
    path("drawers/", drawers.Drawers.as_view()),
    path("drawers/<int:number>/transfers/", drawers.Transfers.as_view()),
    path("drawers/<int:number>/empty/", drawers.EmptyDrawer.as_view()),
    path("drawers/<int:number>/count/", drawers.CountDrawer.as_view()),
    path("transactions/", drawers.Transactions.as_view()),
    path("transactions/<int:number>/", drawers.OneTransaction.as_view()),
    path("transactions/<int:number>/reversal/", drawers.Reverse.as_view()),
    path("books/", cage.Balances.as_view()),
    path("jackpots/", jackpots.Jackpots.as_view()),
    path("jackpots/<int:number>/terms/", jackpots.ChangeJackpot.as_view()),
    path("payouts/", jackpots.Payouts.as_view()),
    path("payouts/<int:number>/sign/", jackpots.SignPayout.as_view()),
]
