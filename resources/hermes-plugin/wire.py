"""Requests as bytes, within the host's limit on a line."""

import json
from typing import Any

Params = dict[str, Any]

MAX_LINE_BYTES = 16 * 1024 * 1024
TEXT_FIELDS = ("user_message", "assistant_response")

_MAX_TEXT_BYTES = MAX_LINE_BYTES - 64 * 1024  # the rest is room for the other parameters
_WIDEST_CHARACTER_BYTES = 6  # \u0000
_GAP = "\n[...]\n"
_BREAK_SEARCH_CHARS = 4096


def encode(value: object) -> bytes:
    """Return strict JSON in UTF-8. Lone surrogates, which terminals can produce, become question marks."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(errors="replace")


def fit(params: Params) -> Params:
    """Return the parameters with the middle cut out of any text that would make the line too long."""
    texts = {field: params[field] for field in TEXT_FIELDS if field in params}
    if sum(map(len, texts.values())) * _WIDEST_CHARACTER_BYTES <= _MAX_TEXT_BYTES:
        return params
    sizes = {field: len(encode(text)) for field, text in texts.items()}
    while (excess := sum(sizes.values()) - _MAX_TEXT_BYTES) > 0:
        field = max(sizes, key=sizes.__getitem__)
        share = min(0.95, max(0.5, 1 - excess / sizes[field]))
        texts[field] = _shorten(texts[field], int(len(texts[field]) * share))
        sizes[field] = len(encode(texts[field]))
    return params | texts


def _shorten(text: str, length: int) -> str:
    head, tail = text[: length // 2], text[-(length // 2) :]
    # Cut between lines, or else words: half a secret would no longer match its masking rule.
    near_end = max(0, len(head) - _BREAK_SEARCH_CHARS)
    end = next((at for mark in "\n " if (at := head.rfind(mark, near_end)) >= 0), len(head))
    start = next((at + 1 for mark in "\n " if (at := tail.find(mark, 0, _BREAK_SEARCH_CHARS)) >= 0), 0)
    return head[:end] + _GAP + tail[start:]
