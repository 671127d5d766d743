"""An API client that retries as a kiosk should: with the same key, and not for ever."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

import httpx

from ..embedded.demo_access import DemoAccess
from ..errors import Failure

Json: TypeAlias = dict[str, Any]
_RETRY_SECONDS = 30


class Refused(Failure):
    """A problem that the service answered with."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"The service refused: {problem['detail']} ({problem['code']})")
        self.status: int = problem["status"]
        self.detail: str = problem["detail"]


@dataclass(frozen=True)
class Client:
    """A caller of the API, as one token's holder or as nobody."""

    http: httpx.Client
    token: str | None = None

    def get(self, path: str) -> Json:
        return self._send("GET", path, None, {})

    def every(self, path: str) -> Iterator[Json]:
        """Yield the rows of every page of a list."""
        cursor = 0
        while cursor is not None:
            page = self.get(f"{path}?limit=500&cursor={cursor}")
            yield from page["results"]
            cursor = page["next"]

    def post(self, path: str, **body: Any) -> Json:
        """Send a command under a new idempotency key, and return its answer."""
        return self._send("POST", path, body, {"Idempotency-Key": str(uuid.uuid4())})

    def _send(self, method: str, path: str, body: Json | None, headers: dict[str, str]) -> Json:
        """Send a request, retrying for a time while the service is away or asks for a wait."""
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        give_up = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < give_up:
            try:
                response = self.http.request(method, path, json=body, headers=headers)
            except httpx.TransportError:
                time.sleep(0.5)
                continue
            if "Retry-After" in response.headers:
                time.sleep(float(response.headers["Retry-After"]))
                continue
            answer: Json = response.json()
            if response.is_error:
                raise Refused(answer)
            return answer
        raise Failure(f"The service has not answered for {_RETRY_SECONDS} seconds.")


@dataclass(frozen=True)
class Demo:
    """A connection to the running demo, with its credentials."""

    access: DemoAccess
    anonymous: Client

    def staff(self, username: str) -> Client:
        """Sign in as one of the demo's staff, and return their client."""
        password = self.access.passwords[username]
        session = self.anonymous.post("staff/sign-in/", username=username, password=password)
        return Client(self.anonymous.http, session["token"])


@contextmanager
def connect(access: DemoAccess) -> Iterator[Demo]:
    """Connect to the demo. Any other service is refused before a password is sent."""
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    base_url = f"{access.url}/api/v1/"
    with httpx.Client(base_url=base_url, timeout=15, limits=limits, trust_env=False) as http:
        try:
            is_demo = http.get("demo/").json() == {"demo": True}
        except httpx.TransportError:
            raise Failure(
                f"Nothing answers at {access.url}. Run `casino up --demo` first."
            ) from None
        except ValueError:
            is_demo = False
        if not is_demo:
            raise Failure(f"The service at {access.url} is not a demo, so bots may not play there.")
        yield Demo(access, Client(http))
