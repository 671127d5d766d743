import tomllib
from datetime import date, datetime
from zoneinfo import ZoneInfo

from audit.models import HandRecord
from audit.problems import one_transaction
from tables.gameplay.hand_log import find_finished
from tables.history import exports
from tables.models import Table
from tests.tables.history.test_ledger import download


def test_an_export_names_the_table_and_the_local_time_at_which_the_hand_began(floor, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    floor.electronic(2).play_hand("fold")
    with one_transaction():
        Table.objects.update(name='The "🂡" table')
    (fields,) = tomllib.loads(download(floor, form="phhs").decode()).values()
    record = HandRecord.objects.get()
    day = date(fields["year"], fields["month"], fields["day"])
    began = datetime.combine(day, fields["time"], ZoneInfo(fields["time_zone"]))
    assert began == record.started_at.replace(microsecond=0)
    assert (fields["table"], fields["time_zone"]) == ('The "🂡" table', "Asia/Tokyo")
    assert tomllib.loads(exports.notation(find_finished(record.hand))) == fields
