"""What a table's view says of the next hand."""


def test_the_next_button_is_told_between_hands_and_is_where_the_deal_puts_it(floor):
    table = floor.live(4)
    assert table.view()["next_button"] is None
    assert table.dealer.post(table / "hands", button=3)["next_button"] is None
    assert table.play_hand("deal_unseen", "fold", "pay")["next_button"] == 4
    told = table.dealer.post(table / "seats/4/leave")["next_button"]
    assert table.dealer.post(table / "hands")["hand"]["button"] == told
