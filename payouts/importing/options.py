"""What the uploader can say about a file, where the file cannot say it itself."""

from dataclasses import dataclass

from django.db.models import TextChoices


class Encoding(TextChoices):
    UTF_8 = "utf-8", "CSV UTF-8"
    WINDOWS_1252 = "windows-1252", "Excel's plain CSV (Windows-1252)"
    UTF_16 = "utf-16", "Excel's Unicode Text (UTF-16)"
    WINDOWS_1250 = "windows-1250", "Central European CSV (Windows-1250)"
    WINDOWS_1251 = "windows-1251", "Cyrillic CSV (Windows-1251)"
    MACINTOSH = "macintosh", "Macintosh CSV"


class DateOrder(TextChoices):
    DAY_FIRST = "day_first", "Day first: 31/12/1980"
    MONTH_FIRST = "month_first", "Month first: 12/31/1980"


class DecimalMark(TextChoices):
    POINT = "point", "Point: 1,234.50"
    COMMA = "comma", "Comma: 1.234,50"


@dataclass(frozen=True, slots=True)
class Options:
    """How to read a file. What is left empty is taken from its values that read only one way."""

    encoding: str = Encoding.UTF_8
    date_order: str = ""
    decimal_mark: str = ""
