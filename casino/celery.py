"""The Celery application. Clocks have a queue of their own, which slow tasks cannot block."""

import os
from typing import Any

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

CLOCKS_QUEUE = "clocks"
CHORES_QUEUE = "chores"


def _transport_options() -> dict[str, Any]:
    """Build the broker's options. With no broker URL, it uses the service's own database."""
    # A task that a killed worker took with it needs no redelivery: beat soon queues another.
    options: dict[str, Any] = {"visibility_timeout": 60}
    if settings.BROKER_URL and not settings.BROKER_URL.startswith("pgmq:"):
        return options | {"socket_timeout": 5, "socket_connect_timeout": 5}
    return options | {
        "init_extension": False,
        "wait_time_seconds": 1,
        "poll_interval_ms": 100,
        "polling_interval": 0.1,
        "pool_timeout": 3,
    }


def _every(seconds: int, task: str) -> dict[str, Any]:
    """Build a schedule entry. The task must do all that is due, as any one run may be dropped."""
    return {"task": task, "schedule": seconds}


app = Celery("casino")
app.conf.update(
    broker_url=settings.BROKER_URL or "pgmq://localhost",  # The transport ignores that host.
    broker_transport=None if settings.BROKER_URL else "casino.broker:Transport",
    broker_transport_options=_transport_options(),
    broker_connection_max_retries=None,
    task_ignore_result=True,
    task_default_queue=CHORES_QUEUE,
    task_routes={
        "tables.tasks.sweep_deadlines": {"queue": CLOCKS_QUEUE},
        "tables.tasks.run_tournaments": {"queue": CLOCKS_QUEUE},
    },
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=64,
    beat_scheduler="casino.scheduler:SteadyScheduler",
    beat_schedule={
        "sweep deadlines": _every(1, "tables.tasks.sweep_deadlines"),
        "run the tournaments": _every(1, "tables.tasks.run_tournaments"),
        "seal the log, and start webhooks": _every(1, "casino.tasks.seal_and_deliver"),
        "hold seats for the waiting": _every(2, "tables.tasks.call_the_waiting"),
        "sign a checkpoint": _every(5, "audit.tasks.sign"),
        "send it to the witnesses": _every(10, "casino.tasks.send_to_witnesses"),
        "decide the high hands": _every(10, "tables.tasks.decide_high_hands"),
        "credit comps": _every(10, "tables.tasks.credit_comps"),
        "sign out idle players": _every(30, "tables.tasks.sign_out_idle_players"),
        "verify the record, once a day": _every(60, "casino.tasks.verify_if_due"),
        "review the play, once a day": _every(60, "tables.tasks.review_if_due"),
        "discard what has expired": _every(600, "audit.tasks.discard_expired"),
        "drop imports that were left": _every(600, "casino.tasks.drop_unconfirmed_imports"),
    },
)
if settings.DEMO:
    app.conf.beat_schedule["play the demo's bots"] = _every(1, "casino.tasks.play_demo_bots")
app.autodiscover_tasks()
