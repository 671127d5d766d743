"""A hand in which a kiosk's player is sure to be asked to match the pot."""

from tests.support.floor import PIN


def wild_card_face_up(floor, game, card, ante=1, **setup):
    """Deal `card` face up to a player at a live table. Return the table and the player's kiosk."""
    table = floor.table(game, "live", stakes={"ante": ante}, **setup)
    kiosk = floor.player(500 * ante)
    chips = {"amount": 200 * ante, "paid_in": "cash"}
    table.dealer.post(table / "seats", seat=1, card=kiosk.card, pin=PIN, **chips)
    table.dealer.post(table / "seats", seat=2, **chips)
    table.dealer.post(table / "hands", button=2)
    table.act("deal", seat=1, cards=f"AsAd{card}")
    table.act("deal", seat=2, cards="KsKdKh")
    return table, kiosk
