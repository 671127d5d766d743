from datetime import datetime

from audit.log.kinds import EntryKind
from audit.models import Entry
from tables import tasks
from tables.gameplay.advance import meet_deadline
from tables.monitoring import heartbeat


def events(table, *kinds):
    return [(e["kind"], e["seat"]) for e in table.view()["hand"]["events"] if e["kind"] in kinds]


def seconds_left(table):
    view = table.view()
    times = (view["turns"][0]["deadline"], view["server_time"])
    deadline, now = map(datetime.fromisoformat, times)
    return (deadline - now).total_seconds()


def test_at_expiry_the_system_folds_or_checks_and_the_record_says_so(floor, wait):
    table = floor.electronic()
    first = table.turn["seat"]
    wait(89.9)
    assert table.turn["seat"] == first
    wait(0.1)
    table.act("call")
    big_blind = table.turn["seat"]
    wait(90)
    assert events(table, "timeout", "fold", "check") == [
        ("timeout", first),
        ("fold", first),
        ("timeout", big_blind),
        ("check", big_blind),
    ]
    moves = [entry.content for entry in Entry.objects.filter(kind="hand.move")]
    assert [m["actor"] for m in moves if "timeout" in m["data"]["line"]] == [{"role": "system"}] * 2


def test_the_time_bank_pays_only_for_the_overrun(floor, wait):
    table = floor.electronic(2)
    slow = table.turn["seat"]
    wait(42.5)
    table.act("call")
    quick = table.turn["seat"]
    wait(29)
    table.act("raise", amount=6)
    assert [table.seat(seat)["time_bank_seconds"] for seat in (slow, quick)] == [47.5, 60]
    assert seconds_left(table) == 77.5


def test_an_action_is_accepted_until_the_timeout_commits(floor, wait):
    table = floor.electronic()
    wait(500, fire=False)
    table.act("call")
    wait(0)
    assert events(table, "timeout") == []


def test_two_timeouts_running_sit_a_player_out_and_then_the_chips_go_home(floor, wait):
    table = floor.electronic(2, time_bank_seconds=0)
    table.act("call")
    absent = table.turn["seat"]
    wait(30)
    assert not table.seat(absent)["sitting_out"]
    wait(30)
    assert table.seat(absent)["sitting_out"]
    table.act("bet", amount=2)
    wait(30)
    assert table.view()["turns"] == []
    wait(569)
    assert table.kiosks[absent].balance == 800
    wait(1)
    # The other player has had nobody to play against for as long.
    assert ([kiosk.balance for kiosk in table.kiosks.values()].count(1002), table.stacks) == (1, {})
    assert table.kiosks[absent].balance == 998


def test_an_action_between_timeouts_starts_the_count_again(floor, wait):
    table = floor.electronic(2, time_bank_seconds=0)
    table.act("call")
    seat = table.turn["seat"]
    wait(30)
    table.act("check")
    table.act("check")
    wait(30)
    assert events(table, "timeout") == [("timeout", seat)] * 2
    assert not table.seat(seat)["sitting_out"]


def test_nobody_is_folded_while_the_service_is_down(floor, wait):
    table = floor.electronic()
    turn = table.turn["id"]
    wait(90, served=False)
    assert (table.turn["id"], seconds_left(table)) == (turn, 90)
    assert Entry.objects.filter(kind="clock.extended").count() == 1


def test_nobody_is_folded_or_charged_for_an_outage_that_has_ended(floor, wait):
    table = floor.electronic()
    turn = table.turn
    wait(10, served=False)
    heartbeat.beat(heartbeat.WEB)
    wait(80)
    assert table.turn["id"] == turn["id"]
    wait(50, served=False)
    heartbeat.beat(heartbeat.WEB)
    table.act("call")
    assert table.seat(turn["seat"])["time_bank_seconds"] == 60
    wait(90)
    assert len(events(table, "timeout")) == 1


def test_the_next_deal_is_a_deadline_too(floor, wait):
    table = floor.electronic(pause_seconds=4)
    wait(3.9)
    assert table.view()["hand"] is None
    wait(0.1)
    assert table.play_hand("fold")["hand"]["status"] == "settled"
    wait(4)
    assert table.view()["hand"]["status"] == "playing"


def test_silence_skips_a_caribbean_round_and_a_timeout_surrenders(floor, wait):
    table = floor.electronic(2, "caribbean")
    table.act("ante", amount=10)
    wait(20)
    assert table.sit(3)["turns"][1]["deadline"] == table.turn["deadline"]
    wait(10)
    assert [player["seat"] for player in table.view()["hand"]["players"]] == [1]
    wait(90)
    assert table.stacks == {1: 190, 2: 200, 3: 200}


def test_a_live_clock_runs_only_when_called_and_unseats_nobody(floor, wait):
    table = floor.live(2, time_bank_seconds=0)
    table.dealer.post(table / "hands", button=2)
    assert table.dealer.refused(table / "clock", turn=table.turn["id"]) == "illegal_action"
    table.act("deal_unseen")
    table.act("call")
    wait(3600)
    assert (table.turn["seat"], table.turn["deadline"]) == (1, None)
    for board in ("2h7s9d", None):
        table.dealer.post(table / "clock", turn=table.turn["id"])
        wait(30)
        if board:
            table.act("deal_board", cards=board)
    assert events(table, "timeout") == [("timeout", 1)] * 2
    assert not table.seat(1)["sitting_out"]


def test_a_sweep_leaves_a_table_until_its_requests_are_no_longer_refused(floor, wait):
    refused, served = floor.electronic(2), floor.electronic(2)
    wait(100, fire=False)
    heartbeat.note_held_up([refused.id])
    tasks.sweep_deadlines()
    extensions = Entry.objects.filter(kind=EntryKind.CLOCK_EXTENDED)
    assert served.view()["last_hand"]
    assert not extensions.exists()

    wait(3, fire=False)
    tasks.sweep_deadlines()
    assert extensions.get().chain == f"table:{refused.id}"
    assert events(refused, "timeout") == []


def test_a_sweep_meets_every_deadline_though_the_most_overdue_table_fails(
    floor, wait, monkeypatch, caplog
):
    broken, *others = (floor.electronic(2) for _ in range(4))
    wait(100, fire=False)
    meet = meet_deadline

    def meet_or_fail(state):
        if state.table.pk == broken.id:
            raise RuntimeError
        meet(state)

    monkeypatch.setattr(tasks, "meet_deadline", meet_or_fail)
    tasks.sweep_deadlines()
    assert [bool(table.view()["last_hand"]) for table in (broken, *others)] == [
        False,
        True,
        True,
        True,
    ]
    assert caplog.text.count(f"The deadline of table {broken.id} could not") == 1
