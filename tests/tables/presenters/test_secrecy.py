import re

from audit.log import entries, sealing
from tests.support.database import dump


def down_cards(table):
    return {
        seat: next(p["down"] for p in table.view(kiosk)["hand"]["players"] if p["seat"] == seat)
        for seat, kiosk in table.kiosks.items()
    }


def cards_in(text):
    """Cards as JSON or the notation writes them."""
    runs = re.findall(r"""["' ]((?:[2-9TJQKA][cdhs]|\?\?)+)\\*["']""", text)
    return set(re.findall(r"[2-9TJQKA][cdhs]", "".join(runs)))


def test_no_answer_and_no_dump_holds_a_hidden_card_of_a_hand_in_play(floor, caplog):
    table = floor.electronic()
    table.act("call")
    table.try_to("raise", amount=3)
    table.act("fold")
    hands, number = down_cards(table), table.view()["hand"]["number"]
    sealing.seal_backlog()
    for path in (f"tables/{table.id}/", "log/?limit=500"):
        floor.auditor.get(path)
    for path in (f"ledger/{number}/", f"hands/{number}/"):
        assert floor.auditor.send("get", path).status == 404
    for seat, kiosk in table.kiosks.items():
        assert cards_in("".join(kiosk.received)) == set(hands[seat])
    assert cards_in("".join(floor.auditor.received + floor.supervisor.received)) == set()
    everything = str(dump()) + caplog.text
    assert "d dh p1 ????" in everything
    assert not any(written in everything for cards in hands.values() for written in _forms(cards))

    table.play_hand("fold")
    assert all(" " + "".join(cards) + '"' in str(dump()) for cards in hands.values())


def _forms(cards):
    return (" " + "".join(cards) + '"', '"{}","{}"'.format(*cards), '"{}", "{}"'.format(*cards))


def test_folded_cards_stay_hidden_after_the_hand_from_all_but_auditors(floor):
    table, outsider = floor.electronic(), floor.player()
    hands = down_cards(table)
    floor.supervisor.post(table / "pause")
    number = table.play_hand("fold")["last_hand"]
    for seat, kiosk in table.kiosks.items():
        kiosk.get(f"hands/{number}/")
        assert cards_in("".join(kiosk.received)) == set(hands[seat])
    assert cards_in(str(floor.supervisor.get(f"hands/{number}/"))) == set()
    assert outsider.send("get", f"hands/{number}/").status == 403
    opened = floor.auditor.get(f"ledger/{number}/")["view"]["players"]
    assert {player["seat"]: player["down"] for player in opened} == hands


def test_whoever_takes_a_seat_next_does_not_see_its_last_cards(floor):
    table = floor.electronic()
    floor.supervisor.post(table / "pause")
    table.play_hand("fold")
    assert len(cards_in(str(table.view(table.kiosks[1])))) == 2
    table.kiosks[1].post(table / "seats/1/leave")
    assert cards_in(str(table.sit(1))) == set()


def test_the_pack_is_committed_to_before_the_first_card(floor):
    table = floor.electronic()
    number = table.view()["hand"]["number"]
    first, *_ = entries.of_hand(number)
    assert first.kind == "hand.started"
    assert table.view()["hand"]["commitment"] in first.body.decode()


def test_a_finished_hand_is_readable_without_the_key(floor, settings):
    table, auditor = floor.electronic(), floor.auditor
    floor.supervisor.post(table / "pause")
    number = table.play_hand("check", "call")["last_hand"]
    settings.CARD_KEY = ""
    assert len(cards_in(auditor.get(f"ledger/{number}/")["notation"])) == 11
    assert table.view()["hand"]["status"] == "settled"
