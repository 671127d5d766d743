"""`casino simulate`: play over HTTP against the running demo."""

import json
from argparse import Namespace

from ..embedded.data_dir import DataDir
from ..embedded.demo_access import DemoAccess
from ..simulate.bots import play_with_bots
from ..simulate.client import Demo, Json, connect
from ..simulate.recorded import replay_table
from ..simulate.tournament import play_tournament
from .outcomes import read_file, report
from .progress import progress


def run(options: Namespace) -> int:
    """Enter a file's hands at the replay table, or let bots play, and print how it went."""
    data = DataDir.from_environment()
    if options.file:
        records = read_file(options.file)
        # There is one replay table, so two runs take turns at it.
        with (
            connect(DemoAccess.load(data)) as demo,
            data.lock("replay"),
            replay_table(demo) as enter,
        ):
            return 0 if report(records, enter, as_json=options.json) else 1
    with connect(DemoAccess.load(data)) as demo:
        figures = _let_bots_play(demo, options)
    lines = (f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))
    return 1 if figures["errors"] else 0


def _let_bots_play(demo: Demo, options: Namespace) -> Json:
    if entries := getattr(options, "tournament", None):
        with progress("Playing", entries) as advance:
            return play_tournament(demo, entries, advance)
    with progress("Playing", options.hands) as advance:
        return play_with_bots(
            demo,
            options.game,
            options.hands,
            options.tables,
            options.irregularities,
            advance,
            dict(getattr(options, "house", ())),
        )
