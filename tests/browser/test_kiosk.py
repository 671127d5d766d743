import json
import re

import pytest
from playwright.sync_api import expect

from tables.presenters.second_person import addressed_to
from tests.support.floor import PIN
from tests.support.service import eventually

pytestmark = pytest.mark.slow
STAKES = {"NT": {"small_blind": 100, "big_blind": 200}, "anaconda": {"ante": 100}, "chinese": {}}


def two_kiosks(demo, visit, game, **setup):
    house = {"point": 100} if game == "chinese" else {}
    setup = {"clock_seconds": 120, "pause_seconds": 0} | setup
    table = demo.floor.table(game, stakes=STAKES[game], house=house, **setup)
    kiosks = []
    for seat in (1, 2):
        kiosk = visit().at_kiosk(demo.floor.player(50_000).token)
        kiosk.page.locator(f"[data-key='table {table.id}']").click()
        kiosk.tap_seat(seat)
        kiosk.fill({"Amount": "200"}, "Sit down")
        kiosk.sees(f"{seat} · You")
        kiosks.append(kiosk)
    demo.floor.supervisor.post(table / "pause")  # The hand that has begun is the only one.
    return table, kiosks


def take_turn(kiosk, turn):
    dock = kiosk.page.locator(".dock")
    expect(dock).to_have_attribute("data-turn", turn["id"])
    title = dock.locator("h2").inner_text()
    if title == "Your turn":
        dock.get_by_role("button", name=re.compile("^(Check|Call)")).click()
        return
    if "back five" in title:
        kiosk.tap("Suggest")
    else:
        for place in range(int(re.search(r"\d", title)[0])):
            dock.locator(".held button").nth(place).click()
    kiosk.look(f"kiosk-{title.split()[0].lower()}-{'rows' if 'back' in title else 'cards'}")
    dock.locator(".primary").click()


def views_in(received):
    """Leave out an answer or an event that is still on its way, or that the page gave up."""
    for body in received:
        is_whole_answer = body.startswith("{") and body.endswith("}")
        for text in [body] if is_whole_answer else re.findall(r"^data: (.*)\n", body, re.MULTILINE):
            answer = json.loads(text)
            yield from answer.get("tables", [answer])


@pytest.mark.parametrize("game", STAKES)
def test_two_kiosks_play_to_the_end_and_neither_receives_the_others_cards(demo, visit, game):
    table, kiosks = two_kiosks(demo, visit, game)
    dealt = {}
    while not (view := table.view())["last_hand"]:
        turn = view["turns"][0]
        take_turn(kiosks[turn["seat"] - 1], turn)
        eventually(lambda turn=turn: turn not in table.view()["turns"])
    for seat, kiosk in enumerate(kiosks, start=1):
        kiosk.sees(addressed_to(seat, view["hand"]["result"]["pots"][0]["explanation"]))
        dealt[seat] = [each for each in views_in(kiosk.received) if "phase" in each]
    kiosks[0].look(f"kiosk-{game}-result")
    # A kiosk that follows the stream is not sent each view twice.
    assert any("minimal" in each for kiosk in kiosks for each in views_in(kiosk.received))

    # At each version, a kiosk was told only the cards that it had held, or that were face up.
    for seat, other in ((1, 2), (2, 1)):
        held = set()
        for seen in sorted(dealt[seat], key=lambda each: each["version"]):
            players = {p["seat"]: p for p in seen["hand"]["players"]} if seen["hand"] else {}
            if players:
                held |= {*players[seat]["down"], *players[seat]["up"], *players[other]["up"]}
                told = set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(seen)))
                assert told <= held | {*seen["hand"]["board"]}
                assert set(players[other]["down"]) <= {"??"}
        assert held - {"??"}
        entries = [each for each in views_in(kiosks[seat - 1].received) if "events" in each]
        streamed = {card for each in entries for event in each["events"] for card in event["cards"]}
        public = {card for event in view["hand"]["events"] for card in event["cards"]}
        assert entries
        assert streamed <= public


def test_a_clock_runs_out_on_screen(demo, visit):
    _, kiosks = two_kiosks(demo, visit, "NT", clock_seconds=4, time_bank_seconds=0)
    expect(kiosks[0].page.locator(".seat [role=timer]")).to_have_text(re.compile("^[12]$"))
    for kiosk in kiosks:
        kiosk.sees("out of time")
        kiosk.sees(re.compile(r"You fold|Seat \d folds"))


def test_the_demos_link_seats_a_newcomer_with_bots(visit, demo):
    lobby = visit()
    lobby.page.goto(demo.access.link)
    lobby.look("entrance")
    kiosk = visit().enter_as("Play at a kiosk")
    kiosk.sees("Your turn")
    expect(kiosk.page.locator(".seat:not(.empty)")).to_have_count(4)
    kiosk.look("kiosk-holdem")
    kiosk.tap("Sign out", "Go on as the demo visitor")
    kiosk.sees("Your turn")
    kiosk.tap("Leave", "Rules")
    kiosk.sees("two cards down")
    kiosk.tap("Close")
    kiosk.page.keyboard.press("f")
    kiosk.sees("You fold")


def test_enrol_sign_in_play_look_back_and_be_signed_out_when_idle(demo, visit):
    code = demo.floor.supervisor.post("devices/", name="Demo kiosk by the bar")["code"]
    player = demo.floor.player(50_000)
    table = demo.floor.table("caribbean", stakes={"min_ante": 500, "max_ante": 5000})
    kiosk = visit()
    kiosk.page.clock.install()
    kiosk.page.goto("/kiosk/")
    kiosk.fill({"Enrolment code": code.lower()}, "Enrol this kiosk")
    kiosk.fill({"Card number": player.card, "PIN": "9999"}, "Sign in")
    kiosk.sees("The card number or the PIN is wrong")
    kiosk.page.get_by_label("PIN").focus()
    kiosk.tap(*PIN)
    kiosk.look("kiosk-sign-in")
    kiosk.tap("Sign in")
    kiosk.sees("Choose a table")
    kiosk.look("kiosk-lobby")
    kiosk.page.locator(f"[data-key='table {table.id}']").click()
    kiosk.tap("Sit down")
    kiosk.fill({}, "Sit down")
    kiosk.sees("Place your ante")
    kiosk.tap("Pay table")
    kiosk.sees("100 to 1")
    kiosk.tap("Close", "Ante")
    kiosk.sees("Your turn")

    kiosk.page.reload()  # As after a reboot.
    kiosk.tap("Call $10")
    kiosk.sees("Place your ante")
    kiosk.look("kiosk-caribbean")
    (played,) = eventually(lambda: demo.floor.auditor.get(f"players/{player.id}/hands/")["results"])
    kiosk.tap("Past hands")
    kiosk.sees("Your past hands")
    kiosk.tap(f"Hand {played['hand']}")
    kiosk.sees("Every move")
    kiosk.look("kiosk-past-hand")

    kiosk.page.clock.fast_forward(165_000)
    kiosk.sees("Are you still there?")
    kiosk.page.clock.fast_forward(20_000)
    kiosk.sees("Card number")
    expect(kiosk.page.locator(".card")).to_have_count(0)
