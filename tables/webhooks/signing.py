"""A webhook's secret, and signatures by it, as Standard Webhooks specifies them."""

import hmac
import secrets
import time
from base64 import b64encode

from audit import crypto

from ..models import Webhook


def give_secret(webhook: Webhook) -> str:
    """Store a new secret for a saved webhook, encrypted. Return it as a receiver takes it."""
    key = secrets.token_bytes(32)
    webhook.secret = crypto.encrypt(key, _context(webhook))
    webhook.save(update_fields=["secret"])
    return f"whsec_{b64encode(key).decode()}"


def key_of(webhook: Webhook) -> bytes:
    """Decrypt a webhook's secret, or raise ``crypto.WrongKey``."""
    return crypto.decrypt(bytes(webhook.secret), _context(webhook))


def signed_headers(key: bytes, event_id: str, body: bytes) -> dict[str, str]:
    """Return the headers that sign one attempt. Its time is now, so a late retry still passes."""
    now = str(int(time.time()))
    digest = hmac.digest(key, f"{event_id}.{now}.".encode() + body, "sha256")
    return {
        "webhook-id": event_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{b64encode(digest).decode()}",
    }


def _context(webhook: Webhook) -> str:
    return f"webhook {webhook.pk}"
