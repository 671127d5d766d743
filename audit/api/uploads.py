"""Routes whose body is a file, which may be far larger than any other body."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any

from rest_framework.parsers import BaseParser

from ..policy.permissions import Permission
from ..problems import NOT_JSON, TOO_LARGE


@dataclass(frozen=True, slots=True)
class Upload:
    """The file that a view takes. As the view's ``upload``, it lets a large body past the gateway.

    That is only for a sender who holds ``permission``.
    """

    permission: Permission
    media_type: str
    most_bytes: int
    too_large: str  # The words of the refusal.


class FileParser(BaseParser):
    """A parser that takes the whole body as one file, of bounded size."""

    media_type = "*/*"

    def __init__(self, upload: Upload) -> None:
        self.upload = upload

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, bytes]:
        wanted = self.upload.media_type
        if (media_type or "").partition(";")[0].strip().lower() != wanted:
            raise NOT_JSON(f"Send the file itself as the body, with Content-Type: {wanted}.")
        content = stream.read(self.upload.most_bytes + 1)
        if len(content) > self.upload.most_bytes:
            raise TOO_LARGE(self.upload.too_large)
        return {"file": content}
