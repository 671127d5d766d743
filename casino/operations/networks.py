"""Reading the settings that name other machines: browsers' origins, and private networks."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network

from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?")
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


def read_networks(listed: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    """Return the networks that are written as 10.1.0.0/16, or as one address."""
    try:
        return [ip_network(given.strip()) for given in listed]
    except ValueError as error:
        raise ImproperlyConfigured(f"CASINO_WEBHOOK_PRIVATE_NETWORKS: {error}.") from None
