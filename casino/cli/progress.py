"""Progress on a terminal, and silence anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int | None, *, shown: bool = True) -> Iterator[Callable[..., None]]:
    """Show a progress bar while the block runs.

    It yields a function to call after each unit of work, or with a number of units.
    """
    if not (shown and sys.stderr.isatty()):
        yield lambda units=1: None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda units=1: bar.advance(task, units)
