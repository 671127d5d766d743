"""The database's address: from DATABASE_URL to Django, and from Django to other users of libpq."""

from typing import Any
from urllib.parse import unquote, urlsplit

import environ
from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

_KEYWORDS = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
_SETTINGS = {
    "host": "HOST",
    "port": "PORT",
    "dbname": "NAME",
    "user": "USER",
    "password": "PASSWORD",
}


def read_database_url(url: str) -> dict[str, Any]:
    """Turn a URL into the settings of one of Django's databases."""
    database: dict[str, Any] = environ.Env.db_url_config(url)
    database["HOST"] = unquote(database["HOST"])  # A socket's directory, as libpq has it in a URL.
    if "," in database["HOST"]:
        # Of several hosts, django-environ keeps IPv6's brackets, and can give one another's port.
        hosts = conninfo_to_dict("postgres://" + urlsplit(url).netloc.rpartition("@")[2])
        database |= {"HOST": hosts["host"], "PORT": hosts.get("port", "")}
    return database


def libpq_parameters(database: dict[str, Any]) -> dict[str, str]:
    """Return what Django gives libpq to reach a database.

    What is not set stays out, so that libpq looks for it in its own variables and files.
    """
    options = {name: value for name, value in database["OPTIONS"].items() if name in _KEYWORDS}
    named = {name: database[key] for name, key in _SETTINGS.items() if database.get(key)}
    return {name: str(value) for name, value in (options | named).items()}
