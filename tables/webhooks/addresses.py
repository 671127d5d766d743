"""Where a webhook may be sent, so that none can be aimed at the room's own machines."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import TypeAlias

import httpx
from django.conf import settings

from audit.problems import INVALID

Address: TypeAlias = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not public, though some releases of Python count them as global.
_SPECIAL = [
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # A cloud's own services.
        "192.0.0.0/24",
        "192.88.99.0/24",
        "2001::/23",  # With Teredo, which wraps an IPv4 address.
        "2002::/16",  # 6to4, which does too.
        "3fff::/20",
    )
]


def why_refused(address: Address, scheme: str) -> str | None:
    """Return why nothing may be sent to an address by ``http`` or ``https``, or else ``None``."""
    address = _unwrapped(address)
    if any(address in network for network in settings.WEBHOOK_PRIVATE_NETWORKS):
        return None
    if not _is_public(address):
        return f"{address} is a private address, and not in CASINO_WEBHOOK_PRIVATE_NETWORKS."
    return None if scheme == "https" else "A public address needs https."


def check_url(text: str) -> httpx.URL:
    """Parse a receiver's URL, and refuse one that could never be sent to.

    A host's name is not looked up here. What it stands for can change, so the sender judges that.
    """
    try:
        url = httpx.URL(text)
        url.host.encode("idna")  # As the resolver will. It refuses an empty or overlong label.
    except (httpx.InvalidURL, UnicodeError):
        raise INVALID("The address is not a URL, such as https://example.com/events.") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise INVALID("The address must begin with https:// and a host.")
    if url.port is not None and not 0 < url.port < 2**16:
        raise INVALID("The address's port must be from 1 to 65535.")
    if url.userinfo or url.fragment:
        raise INVALID("The address cannot have a user name, a password or a part after #.")
    if url.scheme == "http" and not settings.WEBHOOK_PRIVATE_NETWORKS:
        raise INVALID("The address must begin with https://, as no private network is allowed.")
    try:
        address = ip_address(url.host)
    except ValueError:
        return url
    if reason := why_refused(address, url.scheme):
        raise INVALID(reason)
    return url


def _unwrapped(address: Address) -> Address:
    """Return the IPv4 address that an IPv6 one stands for, if it stands for one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    is_special = any(address in network for network in _SPECIAL)
    return address.is_global and not address.is_multicast and not is_special
