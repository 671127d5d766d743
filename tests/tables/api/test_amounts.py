"""A refusal words its amounts as money, and gives them as numbers too."""

DOLLAR_BLINDS = {"small_blind": 100, "big_blind": 200}


def test_the_rules_refuse_a_raise_in_money(floor):
    table = floor.live(stack=20_000, stakes=DOLLAR_BLINDS)
    table.dealer.post(table / "hands")
    table.act("deal_unseen")
    problem = table.try_to("raise", amount=300).body
    assert problem["detail"] == "The least raise is to $4.00, not $3.00."
    assert problem["amounts"] == {"least": 400, "most": 20_000, "given": 300}


def test_a_service_refuses_a_buy_in_in_money(floor):
    table = floor.table(kind="live", stakes=DOLLAR_BLINDS)
    problem = table.dealer.send("post", table / "seats", {"amount": 150, "paid_in": "cash"}).body
    assert problem["detail"] == "The least buy-in is $20.00, not $1.50."
    assert problem["amounts"] == {"least": 2000, "given": 150}


def test_a_corrected_replay_is_refused_in_money(floor):
    table = floor.live(2, stack=20_000, stakes=DOLLAR_BLINDS)
    table.dealer.post(table / "hands")
    hand = table.play_hand("pay", "deal_unseen", "fold")["last_hand"]
    lines = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 300"]
    problem = floor.auditor.send("post", f"ledger/{hand}/replay/", {"lines": lines}).body
    assert problem["detail"] == "Line 3: The least raise is to $4.00, not $3.00."
