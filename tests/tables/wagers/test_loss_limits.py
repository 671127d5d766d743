from tests.support.floor import PIN

DAY = 24 * 3600


def test_self_exclusion_stops_play_and_deposits_at_once_but_never_a_withdrawal(floor, wait):
    table, live = floor.electronic(3), floor.live(0, "caribbean")
    player, path = table.kiosks[1], f"players/{table.kiosks[1].id}/"
    live.dealer.post(live / "seats", amount=0, card=player.card)
    assert table.kiosks[2].refused(f"{path}exclusion/", days=7) == "forbidden"
    player.post(f"{path}exclusion/", days=7)
    assert floor.supervisor.refused(f"{path}exclusion/", days=1) == "invalid_request"
    assert {
        floor.cashier.refused(f"{path}deposits/", amount=1),
        player.refused(table / "seats/1/add-on", amount=1),
        player.refused(floor.table() / "seats", amount=100),
        player.refused("waiting/", table=table.id),
        live.dealer.refused(live / "hands", antes=[{"seat": 1, "amount": 10}]),
    } == {"self_excluded"}
    view = table.play_hand("fold")
    assert [each["seat"] for each in view["hand"]["players"]].count(1) == 0
    assert floor.cashier.post(f"{path}withdrawals/", amount=player.balance)["balance"] == 0
    wait(7 * DAY + 1, fire=False)
    assert floor.hire("cashier").post(f"{path}deposits/", amount=5)["excluded_until"] is None


def test_a_loss_limit_bounds_buy_ins_across_tables_and_what_a_stack_can_lose(floor):
    table, other = floor.electronic(1, "caribbean"), floor.table()
    player = table.kiosks[1]
    player.post(f"players/{player.id}/loss-limit/", limit=250)
    assert (
        "room for $0.50 more" in player.send("post", other / "seats", {"amount": 51}).body["detail"]
    )
    player.post(f"players/{player.id}/loss-limit/", limit=45)
    assert table.view(player)["turns"][0]["actions"][0]["most"] == 15
    for _ in range(2):
        table.act("ante", amount=10)
        view = table.act("surrender")
    assert (view["turns"], table.stacks) == ([], {1: 180})


def test_a_higher_limit_waits_for_a_whole_day_and_each_day_starts_afresh(floor, wait):
    table, player = floor.live(0, "caribbean"), floor.player()
    path, antes = f"players/{player.id}/loss-limit/", [{"seat": 1, "amount": 10}]
    player.post(path, limit=35)
    table.dealer.post(table / "seats", amount=0, card=player.card)
    table.dealer.post(table / "hands", antes=antes)
    table.act("deal_unseen")
    table.act("deal_bank", cards="As????????")
    table.play_hand("pay", "surrender")
    assert player.post(path, limit=None)["loss_limit"] == 35
    assert table.dealer.refused(table / "hands", antes=antes) == "loss_limit"
    limits = []
    for _ in range(2):
        wait(DAY)
        limits.append(player.get("me/")["player"]["loss_limit"])
    assert limits == [35, None]


def test_cash_in_or_cash_out_over_the_total_is_flagged_but_not_the_two_together(floor):
    player, table = floor.player(600_000), floor.live(0)
    path = f"players/{player.id}/"
    assert not floor.cashier.post(f"{path}withdrawals/", amount=600_000)["cash_flagged"]
    floor.cashier.post(f"{path}deposits/", amount=900_000, paid_in="chips")
    table.dealer.post(table / "seats", amount=400_000, card=player.card, paid_in="cash")
    table.dealer.post(table / "seats/1/add-on", amount=500, pin=PIN)
    assert not floor.cashier.get(path)["cash_flagged"]
    table.dealer.post(table / "seats/1/add-on", amount=1, paid_in="cash")
    assert (floor.cashier.get(path)["cash_flagged"], player.get(path)["cash_flagged"]) == (
        True,
        False,
    )
    (row,) = floor.auditor.get("figures/?report=cash_flags")["rows"]
    assert (row["cash_in"], row["cash_out"]) == (1_000_001, 600_000)


def test_one_limit_is_shared_by_all_of_a_players_seats(floor):
    first, second = floor.electronic(1, "caribbean"), floor.table("caribbean")
    player = first.kiosks[1]
    player.post(second / "seats", amount=200)
    player.post(f"players/{player.id}/loss-limit/", limit=260)
    antes = [table.view(player)["turns"][0]["actions"][0]["most"] for table in (first, second)]
    assert antes == [200 // 3, 60 // 3]
