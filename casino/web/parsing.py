"""Reading a request's body, within bounds."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser

from audit.problems import MALFORMED, TOO_LARGE

MAX_DEPTH = 8


class LenientNegotiation(DefaultContentNegotiation):
    """Negotiation that answers in the usual form, whatever the client says that it accepts."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except NotAcceptable:
            return renderers[0], renderers[0].media_type


class JSONObjectParser(BaseParser):
    """A parser that takes one JSON object, of bounded size and depth, and refuses all else."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
        content = stream.read(limit + 1)
        if len(content) > limit:
            raise TOO_LARGE(f"A body may have {limit} bytes at most.")
        try:
            body = json.loads(content, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise MALFORMED(f"The body is not JSON: {error}.") from None
        if not isinstance(body, dict):
            raise MALFORMED("The body must be a JSON object.")
        _check_depth_and_text(body, MAX_DEPTH)
        return body


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object from its pairs, refusing a field that is given twice."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise MALFORMED("The body gives a field twice.")
    return fields


def _check_depth_and_text(value: object, depth: int) -> None:
    """Refuse nesting deeper than ``depth``, and characters that PostgreSQL cannot store."""
    if isinstance(value, str):
        if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in value):
            raise MALFORMED("The body has a null character or half a surrogate pair.")
    elif isinstance(value, dict | list):
        if not depth:
            raise MALFORMED(f"The body is nested more than {MAX_DEPTH} deep.")
        items = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for item in items:
            _check_depth_and_text(item, depth - 1)
