"""Child processes that are restarted when they die, and never outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

Process: TypeAlias = subprocess.Popen[bytes]

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 20
_LONGEST_WAIT_SECONDS = 8.0
_STEADY_AFTER_SECONDS = 20.0


def spawn(command: Sequence[str], stop: signal.Signals = signal.SIGTERM, **options: Any) -> Process:
    """Start a command. On Linux it is sent ``stop`` if this process dies.

    It has a process group of its own, so that Ctrl-C reaches the parent alone.
    """
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

    def stop_with_parent() -> None:
        if prctl:
            prctl(_PR_SET_PDEATHSIG, int(stop))

    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=stop_with_parent if prctl else None,
        **options,
    )


@dataclass
class Child:
    """A supervised process, and the way to start it again."""

    name: str
    launch: Callable[[], Process]
    stop_signal: signal.Signals = signal.SIGTERM
    process: Process | None = None
    _started: float = 0.0
    _restart_at: float = 0.0
    _wait: float = 0.0

    def start(self) -> None:
        self.process = self.launch()
        self._started = time.monotonic()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def keep_alive(self) -> None:
        """Restart the child if it has died, waiting longer each time that it dies young."""
        now = time.monotonic()
        if self.process and not self.running:
            young = now - self._started < _STEADY_AFTER_SECONDS
            self._wait = min(2 * self._wait + 0.25, _LONGEST_WAIT_SECONDS) if young else 0.0
            status = self.process.returncode
            print(f"{self.name} ended with status {status}; restarting it.", file=sys.stderr)
            self._end_group()
            self._restart_at = now + self._wait
        if self.process is None and now >= self._restart_at:
            self.start()

    def ask_to_stop(self) -> None:
        """Send the stop signal, without waiting."""
        if self.process and self.running:
            self.process.send_signal(self.stop_signal)

    def wait_for_stop(self) -> None:
        """Give the child time to end, and then kill whatever is left of its process group."""
        if self.process:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOP_SECONDS)
            self._end_group()

    def _end_group(self) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


def stop_all(children: Sequence[Child]) -> None:
    """Stop the children together, and wait for them all."""
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_for_stop()
