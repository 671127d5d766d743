"""The guard on addresses, as pure functions. Nothing here connects, or looks a name up."""

from ipaddress import ip_address

import pytest
from django.core.exceptions import ImproperlyConfigured

from audit.problems import Refusal
from casino.operations.networks import read_networks
from tables.webhooks.addresses import check_url, why_refused

PRIVATE = (
    "127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 "
    "192.0.0.9 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 "
    ":: ::1 fe80::1 fec0::1 fc00::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 "
    "64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1 2001::1 2001:db8::1"
)
PUBLIC = "93.184.216.34 2606:2800:220:1::1 ::ffff:93.184.216.34 64:ff9b::93.184.216.34"


@pytest.mark.parametrize("text", PRIVATE.split())
def test_a_private_address_is_refused_however_it_is_written(text):
    assert "private address" in why_refused(ip_address(text), "https")


@pytest.mark.parametrize("text", PUBLIC.split())
def test_a_public_address_is_allowed_by_https_alone(settings, text):
    settings.WEBHOOK_PRIVATE_NETWORKS = read_networks(["10.1.0.0/16"])
    assert why_refused(ip_address(text), "https") is None
    assert why_refused(ip_address(text), "http") == "A public address needs https."


def test_the_setting_opens_just_the_networks_that_it_lists(settings):
    settings.WEBHOOK_PRIVATE_NETWORKS = read_networks(["10.1.0.0/16", " ::1"])
    tried = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "10.2.0.1", "127.0.0.1", "169.254.0.7"]
    assert [text for text in tried if not why_refused(ip_address(text), "http")] == tried[:3]
    with pytest.raises(ImproperlyConfigured, match="'true' does not appear"):
        read_networks(["true"])


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("receiver.invalid/events", "must begin with https://"),
        ("ftp://receiver.invalid/", "must begin with https://"),
        ("https:///events", "and a host"),
        ("http://receiver.invalid/", "no private network is allowed"),
        ("https://me:secret@receiver.invalid/", "user name"),
        ("https://receiver.invalid/#part", "after #"),
        ("https://receiver.invalid:99999/", "port"),
        ("https://receiver.invalid:x/", "not a URL"),
        ("https://receiver..invalid/", "not a URL"),
        ("https://receiver.invalid/\r\nHost: x", "not a URL"),
        ("https://127.0.0.1/", "127.0.0.1 is a private address"),
        ("https://[::ffff:7f00:1]/", "127.0.0.1 is a private address"),
    ],
)
def test_an_address_that_could_never_be_sent_to_is_refused_with_its_cause(url, cause):
    with pytest.raises(Refusal, match=cause):
        check_url(url)
