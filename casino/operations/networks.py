"""Reading the settings that name other machines: origins, private networks and witnesses."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network

from django.core.exceptions import ImproperlyConfigured

from audit.log.proof.cosigning import Witness, WitnessKey
from audit.log.proof.notes import is_name

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?")
_WITNESS_URL = re.compile(r"https?://([A-Za-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w./~%-]*)?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def read_origins(listed: Iterable[str]) -> list[str]:
    """Return each origin as a browser sends it. One that no browser could send is refused."""
    origins = []
    for given in listed:
        origin = given.strip().lower().removesuffix("/")
        if not _ORIGIN.fullmatch(origin):
            raise ImproperlyConfigured(
                f"CASINO_CORS_ORIGINS has {given!r}. An origin is a scheme, a host and any port, "
                "such as https://kiosk.example.com, with no path or wildcard."
            )
        scheme = origin.partition(":")[0]
        origins.append(origin.removesuffix(_USUAL_PORTS.get(scheme, "")))
    return origins


def read_log_name(given: str) -> str:
    """Return the name by which other machines know the log, or nothing if none is set."""
    if given and not is_name(given):
        raise ImproperlyConfigured(
            f"CASINO_LOG_ORIGIN is {given!r}. A log's name has no space, plus or comma, and at "
            "most 200 characters, such as casino.example.com/log."
        )
    return given


def read_witnesses(listed: Iterable[str]) -> list[Witness]:
    """Return the witnesses, each of which is written as its key, a space and its URL."""
    witnesses: list[Witness] = []
    for given in listed:
        written, _, url = given.strip().partition(" ")
        try:
            key = WitnessKey.parse(written)
        except ValueError as error:
            raise ImproperlyConfigured(f"CASINO_WITNESSES has {written!r}. {error}") from None
        if not _WITNESS_URL.fullmatch(url.strip()):
            raise ImproperlyConfigured(
                f"In CASINO_WITNESSES, follow the key of {key.name} with a space and its URL, "
                "such as https://witness.example.gov."
            )
        if any(key == other.key for other in witnesses):
            raise ImproperlyConfigured(f"CASINO_WITNESSES has {key.name} twice.")
        witnesses.append(Witness(key, url.strip().rstrip("/")))
    return witnesses


def read_networks(listed: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    """Return the networks that are written as 10.1.0.0/16, or as one address."""
    try:
        return [ip_network(given.strip()) for given in listed]
    except ValueError as error:
        raise ImproperlyConfigured(f"CASINO_WEBHOOK_PRIVATE_NETWORKS: {error}.") from None
