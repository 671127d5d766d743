import hashlib
import random
from datetime import UTC, datetime

import pytest

from audit.db import packing
from audit.db.packing import Filed, pack, unpack
from audit.log.journal import canonical, timestamp

FILED = Filed(7, "hand.move", 3)
PREVIOUS = hashlib.sha256().digest()
TIME = datetime(2026, 3, 1, 12, tzinfo=UTC)


def entry(data, filed=FILED, **more):
    members = {"v": 1, "chain": "table:1", "actor": {"role": "system"}, "data": data}
    placed = {"prev": PREVIOUS.hex(), "time": timestamp(TIME), **filed._asdict()}
    return canonical(members | placed | more)


def test_any_entry_comes_back_byte_for_byte():
    chance = random.Random(1)
    pieces = ["0123456789abcdef", "a", "F", "\0", '"', "\\", "é♠", ',"hand":', "1" * 31]
    for hand in (None, 2**53):
        filed = FILED._replace(hand=hand)
        for _ in range(200):
            body = entry({"line": "".join(chance.choices(pieces, k=chance.randrange(30)))}, filed)
            packed = pack(body, filed, PREVIOUS, TIME)
            assert len(packed) < len(body)
            assert unpack(packed, filed) == body


def test_an_entry_that_ends_otherwise_is_stored_whole():
    body = entry({}, v=2)
    assert pack(body, FILED, PREVIOUS, TIME) == unpack(body, FILED) == body


def test_the_phrases_that_stored_entries_refer_to_never_change():
    assert hashlib.sha256(packing._PHRASES).hexdigest()[:16] == "81305a480359ccd2"


@pytest.mark.parametrize("end", [1, 20, 45, -1])
def test_a_damaged_entry_is_given_back_as_it_is(end):
    packed = pack(entry({"commitment": PREVIOUS.hex()}), FILED, PREVIOUS, TIME)
    assert unpack(packed[:end], FILED) == packed[:end]
    assert unpack(packed + b" ", FILED) == packed + b" "
