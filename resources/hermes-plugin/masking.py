"""Secret masking, by the same rule file as the host."""

import json
import re
from pathlib import Path


class Masker:
    """Replaces the capture group of each rule's matches with the mask."""

    def __init__(self, rules_file: Path) -> None:
        document = json.loads(rules_file.read_bytes())
        self._mask: str = document["mask"]
        # ASCII classes are what the host's PCRE2 uses.
        self._rules = [(rule["hints"], re.compile(rule["pattern"], re.ASCII)) for rule in document["rules"]]

    def mask(self, text: str) -> str:
        """Return the text without its secrets."""
        lowered = text.lower()
        for hints, pattern in self._rules:
            if any(hint in lowered for hint in hints):
                text = pattern.sub(self._replace, text)
        return text

    def _replace(self, match: re.Match[str]) -> str:
        return match.string[match.start() : match.start(1)] + self._mask + match.string[match.end(1) : match.end()]
