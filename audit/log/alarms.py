"""What is wrong with the record, for the console to show until it is put right."""

import logging

from ..models import Alarm

logger = logging.getLogger(__name__)


def raise_alarm(name: str, text: str) -> None:
    """Set an alarm's text, and report it to the error log unless it says so already."""
    if not Alarm.objects.filter(name=name, text=text).exists():
        logger.error(text)
        Alarm.objects.update_or_create(name=name, defaults={"text": text})


def clear_alarm(name: str) -> None:
    Alarm.objects.filter(name=name).delete()
