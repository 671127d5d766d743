"""Copying the archive files into a backup, and back. Neither replaces a file that is there."""

import os
import shutil
from pathlib import Path

from django.conf import settings

from ..errors import Failure

FOLDER = "archives"


def copy_to(backup: Path) -> None:
    """Copy each archive that the database lists. Call it after the dump, which may list fewer."""
    from audit.log import archives  # A restore imports this module before Django is set up.
    from audit.models import Archive

    for archive in Archive.objects.all():
        source = archives.path_of(archive)
        if not source.is_file():
            raise Failure(f"{source} is missing. Put it back, or give --without-archives.")
        _copy(source, backup / FOLDER)


def copy_from(backup: Path) -> None:
    """Put a backup's archives in the archive folder."""
    folder = Path(settings.ARCHIVE_DIR)
    for source in sorted((backup / FOLDER).glob("*.gz")):
        if not (folder / source.name).exists():
            try:
                _copy(source, folder)
            except OSError as error:
                raise Failure(f"Cannot copy {source} to {folder}: {error.strerror}.") from None


def _copy(source: Path, folder: Path) -> None:
    """Copy a file into a folder, whole or not at all."""
    folder.mkdir(mode=0o750, parents=True, exist_ok=True)
    draft = folder / f"{source.name}.new"
    draft.unlink(missing_ok=True)
    shutil.copy(source, draft)
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(folder / source.name)
