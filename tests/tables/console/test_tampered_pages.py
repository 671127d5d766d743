"""Whatever the database's owner does to a hand or a case, its pages open and say so."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from audit.log import sealing
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.floor import PIN


def replacing(old, new):
    return f"convert_to(replace(convert_from(body, 'UTF8'), '{old}', '{new}'), 'UTF8')"


OTHER_CARD = replacing("9d", "9h")
CLOSING = "WHERE kind = 'hand.closed'"
OF_A_HAND = {
    "a card": f"UPDATE audit_entry SET body = {OTHER_CARD} {CLOSING}",
    "no JSON": "UPDATE audit_entry SET body = '\\xff' WHERE hand IS NOT NULL",
    "a lost move": "UPDATE audit_entry SET hand = NULL WHERE id = "
    "(SELECT min(id) FROM audit_entry WHERE kind = 'hand.move')",
    "its ledger row": "UPDATE audit_handrecord SET pot = 1",
}
MORE_OF_A_HAND = {
    "a card, with its hash": f"UPDATE audit_entry SET body = {OTHER_CARD}, "
    f"hash = sha256({OTHER_CARD}) {CLOSING}",
    "a move's verb": f"UPDATE audit_entry SET body = {replacing('cbr', 'zzz')} {CLOSING}",
    "its start": "UPDATE audit_entry SET body = '{}' WHERE kind = 'hand.started'",
    "its posting": "UPDATE audit_entry SET body = '[]' WHERE kind = 'posting' AND hand > 0",
    "a kind": f"UPDATE audit_entry SET kind = 'floor.called' {CLOSING}",
    "a lost close": f"DELETE FROM audit_entry {CLOSING}",
    "lost seats": "DELETE FROM audit_handseat",
}
AWARD = "WHERE kind = 'upheld'"
OF_A_CASE = {
    "its words": "UPDATE audit_disputeevent SET text = 'I had nothing.' WHERE kind = 'opened'",
    "its award": f"UPDATE audit_disputeevent SET data = jsonb_set(data, '{{amount}}', '9') {AWARD}",
}
MORE_OF_A_CASE = {
    "its claim": "UPDATE audit_dispute SET claimed = 5",
    "its hand": "UPDATE audit_dispute SET hand = 999999999",
    "its data": "UPDATE audit_disputeevent SET data = '[]', actor = '7'",
    "a lost step": "DELETE FROM audit_disputeevent WHERE kind = 'recheck'",
}


class Scene:
    """A finished hand, and a case on it whose award waits for approval."""

    def __init__(self, floor, **terms):
        self.floor = floor
        table, self.player = floor.table(kind="live"), floor.player()
        table.dealer.post(table / "seats", seat=1, amount=200, card=self.player.card, pin=PIN)
        table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
        table.all_in_for_a_flush(all_in=200)
        self.hand = table.act("pay")["last_hand"]
        opened = self.player.post("disputes/", hand=self.hand, statement="I had the flush.")
        self.case = f"disputes/{opened['id']}/"
        floor.auditor.post(f"{self.case}replays/", swap="9d 9h")
        award = {"upheld": True, "reason": "Yes.", "amount": 400, "payee": 1} | terms
        self.decision = floor.auditor.post(f"{self.case}decision/", **award)["events"][-1]["id"]
        self.approval = f"{self.case}approve/{self.decision}/"
        sealing.seal_backlog()
        self.auditor, self.supervisor = Console(floor.auditor), Console(floor.supervisor)

    def check_hand(self):
        hand = f"ledger/{self.hand}/"
        assert "This hand fails its check." in self.auditor.read(hand)
        assert "Fails its check" in self.auditor.read("ledger/")
        assert "hand fails its check." in self.supervisor.read(f"{self.case}report/")
        assert self.floor.auditor.get(hand)["faults"]
        assert self.floor.auditor.get("ledger/")["results"][0]["faults"]
        assert b"fails its check" in self.export("csv")

    def open_the_rest(self):
        for path in ("log/", "disputes/", self.case, f"ledger/{self.hand}/replay/"):
            self.auditor.read(path)
        for path in ("to-sign/", self.approval):
            self.supervisor.read(path)
        for path in ("log/?limit=500", "log/search/", "ledger/?outcome=won"):
            self.floor.auditor.get(path)
        for path in (self.case, f"players/{self.player.id}/hands/"):
            self.player.get(path)
        for path in (f"hands/{self.hand}/", f"hands/{self.hand}/receipt/"):
            assert self.player.send("get", path).status < 500
        assert self.export("jsonl")
        assert self.export("phhs")

    def check_case(self):
        for path in (self.case, f"{self.case}report/"):
            assert "This case fails its check." in self.auditor.read(path)
        assert "Fails its check" in self.auditor.read("disputes/")
        assert self.floor.auditor.get(self.case)["faults"]

    def export(self, form):
        response = self.auditor.get(f"api/ledger/export/?form={form}")
        assert response.status_code == 200
        return response.getvalue()


@contextmanager
def altered(what, statement):
    """Alter the record for a while. Nothing is committed, so one scene serves every change."""
    with transaction.atomic():
        with triggers_off():
            sql(statement)
        try:
            yield
        except Exception as error:
            error.add_note(f"Altered: {what}")
            raise
        transaction.set_rollback(True)


@pytest.mark.slow
def test_an_altered_hand_or_case_opens_and_is_marked_and_its_award_is_not_paid(floor):
    scene = Scene(floor)
    for what, statement in OF_A_HAND.items():
        with altered(what, statement):
            scene.check_hand()
    for what, statement in OF_A_CASE.items():
        with altered(what, statement):
            scene.check_case()
    with altered("its award", OF_A_CASE["its award"]):
        assert "so it cannot be paid" in scene.supervisor.read(scene.approval)
        scene.supervisor.send(scene.approval)
        review = {"decision": scene.decision, "approved": True}
        assert floor.supervisor.refused(f"{scene.case}review/", **review) == "wrong_case_state"
        assert floor.auditor.get(scene.case)["status"] == "awaiting_approval"
    assert "fails its check" not in scene.auditor.read(f"{scene.case}report/")


def test_an_approved_award_is_not_offered_again_or_paid_out_on_an_altered_hand(floor):
    scene = Scene(floor, in_cash=True)
    scene.supervisor.send(scene.approval)
    again = scene.supervisor.read(scene.approval)
    assert ("answered already" in again, "Approve and pay $" in again) == (True, False)
    cashier, pay = Console(floor.cashier), f"{scene.case}pay/"
    with altered("a net", "UPDATE audit_handseat SET net = net + 1"):
        assert "Do not pay it" in cashier.read(pay)
        assert "no award can be made or paid" in cashier.send(pay)
    assert "Do not pay it" not in cashier.read(pay)
    assert floor.auditor.get(scene.case)["cash_due"] == 400


@pytest.mark.long
def test_no_page_or_route_fails_on_an_altered_record(floor):
    scene = Scene(floor)
    for what, statement in (OF_A_HAND | MORE_OF_A_HAND).items():
        with altered(what, statement):
            scene.check_hand()
            scene.open_the_rest()
    for what, statement in MORE_OF_A_CASE.items():
        with altered(what, statement):
            scene.check_case()
            scene.open_the_rest()
