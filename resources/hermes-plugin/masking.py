"""Secret masking, by the same rule file and the same steps as core/text/secrets.cpp in the host."""

import functools
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

MAX_ROUNDS = 16
MAX_LABEL_LENGTH = 80
MAX_COLUMNS = 64
CONTEXT_LENGTH = 64
QUESTION_LENGTH = 400
JUDGED_LENGTH = 200  # of a value: the rule file's patterns capture no more

_LABEL_CHARACTERS = "".join(filter(str.isalnum, map(chr, range(0x530)))) + "_.-"
_WORD_BREAK = re.compile(r"[_.-]+|(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[0-9])(?=[A-Z][a-z])")

Source = str | list[str]
Span = tuple[int, int]


class Masked(NamedTuple):
    """A text without its secrets, and the values that were replaced."""

    text: str
    secrets: list[str]


class _Rule:
    """An entry of any list in the rule file. A pattern is compiled when it is first used, and most never are."""

    def __init__(self, entry: dict[str, Any], file: dict[str, Any]) -> None:
        self._entry = entry
        self._fragments = file["fragments"]
        self.name: str = entry["name"]
        self.hints: list[str] = entry.get("hints", [])
        self.tries: int = entry.get("tries", 1)
        self.luhn: bool = entry.get("luhn", False)
        policy = file["policies"][entry["policy"]] if "policy" in entry else {}
        self.accepts = {kind: looks.split() for kinds, looks in policy.items() for kind in kinds.split()}

    @functools.cached_property
    def pattern(self) -> re.Pattern[str]:
        return compile_pattern(self._entry["pattern"], self._fragments)

    @functools.cached_property
    def before(self) -> re.Pattern[str]:
        return compile_pattern(self._entry.get("before", ""), self._fragments)

    @functools.cached_property
    def after(self) -> re.Pattern[str]:
        return compile_pattern(self._entry.get("after", ""), self._fragments)

    @functools.cached_property
    def header(self) -> re.Pattern[str]:
        return compile_pattern(self._entry.get("header", ""), self._fragments)

    def fits(self, lowered: str, begin: int, end: int) -> bool:
        """Tell whether the text on both sides of a span is what the rule asks for."""
        before = lowered[max(0, begin - CONTEXT_LENGTH) : begin]
        return bool(self.after.match(lowered, end) and self.before.search(before))


class _Label(NamedTuple):
    begin: int
    end: int
    kind: str


class Masker:
    """Finds secrets by their own shape, or by a label and the look of the value beside it."""

    def __init__(self, rules_file: Path) -> None:
        self._file = json.loads(rules_file.read_bytes())
        self._mask: str = self._file["mask"]
        self._shapes, self._labels, self._looks, self._syntaxes, self._tables = (
            [_Rule(entry, self._file) for entry in self._file[name]]
            for name in ("rules", "labels", "looks", "syntaxes", "tables")
        )
        self._by_neighbour = {
            name: [_Rule(entry, self._file) for entry in self._file[name]] for name in ("answers", "offers", "remarks")
        }
        self._rest, self._ruler, self._distinctive = (
            compile_pattern(self._file[name], self._file["fragments"])
            for name in ("restOfValue", "tableRuler", "distinctive")
        )
        # A text tends to repeat its labels, and several syntaxes find the same value.
        self._cached_label_rules = functools.lru_cache(1024)(self._label_rules)
        self._cached_look = functools.lru_cache(1024)(self._look)

    def mask(self, text: str) -> str:
        """Return the text without its secrets."""
        return self.find_and_mask(text).text

    def find_and_mask(self, text: str, neighbour: str = "", rules: str = "answers") -> Masked:
        """Mask a text whose label may be in another message. `rules` names the rule file's list for that message."""
        masked = Masked(text, [])
        # Until nothing changes, so that masking twice is the same as masking once.
        for _ in range(MAX_ROUNDS):
            text = masked.text
            lowered = _lower(text)
            for rule in self._shapes:
                if not rule.hints or any(hint in lowered for hint in rule.hints):
                    masked = self._replace(masked, self._shaped(rule, masked.text))
            if masked.text == text:
                masked = self._replace(
                    masked, [*self._labelled(text, lowered), *self._answer(text, lowered, neighbour, rules)]
                )
            if masked.text == text:
                break
        self._cached_look.cache_clear()  # it holds secrets
        return Masked(masked.text, list(dict.fromkeys(masked.secrets)))

    def mask_recurrences(self, text: str, secrets: Iterable[str]) -> str:
        """Replace the distinctive ones of those values wherever they stand as a whole."""
        spans = [
            (at, at + len(secret))
            for secret in secrets
            if secret in text and self.is_distinctive(secret)
            for at in _positions(text, secret)
            if not _splits_word(text, at) and not _splits_word(text, at + len(secret))
        ]
        return self._replace(Masked(text, []), spans).text

    def is_distinctive(self, value: str) -> bool:
        """Tell whether a value is long and odd enough not to be taken for an ordinary word or number."""
        return self._mask not in value and bool(self._distinctive.match(value[:JUDGED_LENGTH]))

    def _replace(self, masked: Masked, spans: Iterable[Span]) -> Masked:
        parts, copied = [], 0
        for begin, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if begin >= copied:
                parts += [masked.text[copied:begin], self._mask]
                masked.secrets.append(masked.text[begin:end])
            copied = max(copied, end)
        return Masked("".join(parts) + masked.text[copied:], masked.secrets)

    def _look(self, value: str) -> str:
        return next((look.name for look in self._looks if look.pattern.match(value)), "")

    def _label_rules(self, name: str) -> list[_Rule]:
        words = _lower(_WORD_BREAK.sub(" ", name)).strip(" ")
        return [rule for rule in self._labels if rule.pattern.search(words)]

    def _accepts(self, rule: _Rule, kind: str, value: str) -> bool:
        return self._cached_look(value[:JUDGED_LENGTH]) in rule.accepts.get(kind, [])

    def _shaped(self, rule: _Rule, text: str) -> Iterator[Span]:
        for match in rule.pattern.finditer(text):
            begin, end = _captured(match)
            value = text[begin:end]
            if (
                (not rule.luhn or _passes_luhn(value))
                and (not rule.accepts or self._accepts(rule, "password", value))
                and rule.before.search(_lower(text[max(0, begin - CONTEXT_LENGTH) : begin]))
            ):
                yield begin, end

    def _find_labels(self, text: str, lowered: str) -> Iterator[_Label]:
        hits = sorted((at, at + len(hint)) for hint in self._file["labelHints"] for at in _positions(lowered, hint))
        seen = 0
        for hit in hits:
            if hit[0] < seen:
                continue
            begin, seen = _widen(text, *hit)
            name = text[begin:seen].lstrip(".-")
            begin, name = seen - len(name), name.rstrip(".-")
            if len(name) > MAX_LABEL_LENGTH:
                continue
            end = begin + len(name)
            kinds = (rule.name for rule in self._cached_label_rules(name) if rule.fits(lowered, begin, end))
            if (kind := next(kinds, "harmless")) != "harmless":
                yield _Label(begin, end, kind)

    def _value(self, rule: _Rule, kind: str, text: str, lowered: str, at: int) -> Span | None:
        for _ in range(rule.tries):
            if not (match := rule.pattern.match(lowered, at)):
                break
            begin, at = _captured(match)
            if self._accepts(rule, kind, text[begin:at]):
                rest = self._rest.match(text, at) if at - begin >= JUDGED_LENGTH else None
                return begin, rest.end() if rest else at
        return None

    def _labelled(self, text: str, lowered: str) -> Iterator[Span]:
        last, tables_end = (0, 0), 0
        for begin, end, kind in self._find_labels(text, lowered):
            if last[0] <= begin < last[1]:
                continue
            if begin >= tables_end:
                cells, tables_end = self._table(text, text.rfind("\n", 0, begin) + 1)
                yield from cells
            for rule in self._syntaxes:
                span = self._value(rule, kind, text, lowered, end) if kind in rule.accepts else None
                if span and rule.fits(lowered, begin, end):
                    yield (last := span)
                    break

    def _answer(self, text: str, lowered: str, neighbour: str, rules: str) -> list[Span]:
        question = neighbour[-QUESTION_LENGTH:]
        asked = _lower(question)
        for begin, end, kind in self._find_labels(question, asked) if question else ():
            for rule in self._by_neighbour[rules]:
                if rule.fits(asked, begin, end) and (span := self._value(rule, kind, text, lowered, 0)):
                    return [span]
        return []

    def _table(self, text: str, begin: int) -> tuple[list[Span], int]:
        """Return the secret cells under the line at `begin`, if that is a header, and where the table ends."""
        end = _line_end(text, begin)
        header = text[begin:end]
        rule = next((rule for rule in self._tables if rule.header.match(header)), None)
        if not rule:
            return [], end
        names = (header[slice(*cell)] for cell in _cells(rule, header))
        kinds = [next((label.kind for label in self._find_labels(name, _lower(name))), "") for name in names]
        spans = []
        while end < len(text):
            begin = end + 1
            row = text[begin : _line_end(text, begin)]
            if not self._ruler.match(row):
                cells = _cells(rule, row)
                if len(cells) < 2:
                    break
                spans += [
                    (begin + left, begin + right)
                    for kind, (left, right) in zip(kinds, cells, strict=False)
                    if kind and self._accepts(rule, kind, row[left:right])
                ]
            end = begin + len(row)
        return spans, end


def compile_pattern(source: Source, fragments: dict[str, Source]) -> re.Pattern[str]:
    """Compile a pattern of the rule file, with the ASCII classes that the host's PCRE2 uses."""
    return re.compile(_expand(source, fragments), re.ASCII)


def _expand(source: Source, fragments: dict[str, Source]) -> str:
    joined = source if isinstance(source, str) else "|".join(source)
    expanded = re.sub(r"\{\{(\w+)\}\}", lambda name: _expand(fragments[name[1]], fragments), joined)
    return expanded if re.fullmatch(r"\[[^\]]+\]", expanded) else f"(?:{expanded})"


def _lower(text: str) -> str:
    # The dotted capital I is the one letter that grows when lowered, which would shift every position after it.
    return text.replace("İ", "i").lower()


def _positions(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _captured(match: re.Match[str]) -> Span:
    return next(span for span in match.regs[1:] if span[0] >= 0)


def _line_end(text: str, begin: int) -> int:
    end = text.find("\n", begin)
    return end if end >= 0 else len(text)


def _widen(text: str, begin: int, end: int) -> Span:
    """Widen a hint to the name that holds it. In scripts without spaces the value may follow at once."""
    left, right = text[max(0, begin - MAX_LABEL_LENGTH) : begin], text[end : end + MAX_LABEL_LENGTH]
    if text[end - 1] in _LABEL_CHARACTERS:
        end += len(right) - len(right.lstrip(_LABEL_CHARACTERS))
    return begin - len(left) + len(left.rstrip(_LABEL_CHARACTERS)), end


def _cells(rule: _Rule, row: str) -> list[Span]:
    cells: list[Span] = []
    at = 0
    while at < len(row) and len(cells) < MAX_COLUMNS and (match := rule.pattern.match(row, at)):
        cells.append(_captured(match))
        at = match.end()
    return cells


def _splits_word(text: str, at: int) -> bool:
    if not 0 < at < len(text) or text[max(0, at - 2) : at] in ("\\n", "\\t"):
        return False
    return all(each.isalnum() and each in _LABEL_CHARACTERS for each in text[at - 1 : at + 1])


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
