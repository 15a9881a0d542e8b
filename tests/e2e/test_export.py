"""Our own export, and importing it."""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import pytest

from history import export_line, write_export
from memory_home import MemoryHome
from sample_memory import SECRET, fill, view
from sandbox import Sandbox, files_under
from vault_files import put
from waiting import HANG_GUARD


@pytest.fixture
def export(sandbox: Sandbox, served: MemoryHome) -> Path:
    fill(served)
    return Path(served.run("export", sandbox.root / "export").strip())


def test_an_empty_home_becomes_the_same_memory(export: Path, served: MemoryHome, other_home: MemoryHome) -> None:
    other_home.serve()
    assert other_home.json("import", export.parent)["problems"] == []
    assert view(other_home) == view(served)
    assert all(view(served)["recalled"])
    counts = other_home.status()["counts"]
    assert counts == served.status()["counts"]

    again = other_home.json("import", export)
    assert (again["added"], again["facts"], again["entries"], again["problems"]) == (0, 0, 0, [])
    other_home.settle()
    assert other_home.status()["counts"] == counts


def test_it_can_be_read_and_has_nothing_secret_or_forgotten(export: Path) -> None:
    files = {name: content for name, content in files_under(export.parent).items() if content}
    assert b"My cat is called Biscuit" in files["facts.md"]
    assert "café".encode() in files["wiki/concepts/Sourdough.md"]
    assert any(name.startswith("sessions/") and b"Fridays" in content for name, content in files.items())
    assert not re.search(f"{SECRET}|pelican".encode(), b"".join(files.values()))
    assert export.stat().st_mode & 0o077 == 0

    manual = (Path(__file__).parents[2] / "docs/backup.md").read_text()
    for record in map(json.loads, export.read_text().splitlines()):
        assert [name for name in [record["record"], *record] if f"`{name}`" not in manual] == []


def test_what_was_forgotten_stays_out_of_the_new_home(sandbox: Sandbox, export: Path, other_home: MemoryHome) -> None:
    other_home.run("import", export)
    other_home.run("import", write_export(sandbox.root / "old.jsonl", [export_line("old", "A pelican it is.", "Ok")]))
    assert other_home.files_holding("pelican") == []


def test_an_older_export_does_not_bring_back_what_is_forgotten_since(export: Path, served: MemoryHome) -> None:
    for text in ("Biscuit", "lacked its slash"):
        assert str(export.parent) in served.call("forget", text=text)["remaining"]
    served.run("import", export)
    served.settle()
    assert served.files_holding("Biscuit") + served.files_holding("lacked its slash") == []


def with_iso_dates(text: str) -> bytes:
    def spell(match: re.Match[str]) -> str:
        return f'"timestamp":"{datetime.fromtimestamp(float(match[1]), UTC).isoformat(" ")}"'

    return re.sub(r'"timestamp":([\d.e+]+)', spell, text).encode()


SAVED: dict[str, Callable[[str], bytes]] = {
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n").rstrip()).encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "ISO dates": with_iso_dates,
    "quoted numbers": lambda text: re.sub(r'(?<!"format)":(\d[\d.e+]*)(?=[,}])', r'":"\1"', text).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_as_people_save_it(export: Path, served: MemoryHome, other_home: MemoryHome, way: str) -> None:
    export.write_bytes(SAVED[way](export.read_text()))
    other_home.serve()
    assert other_home.json("import", export)["problems"] == []
    assert view(other_home) == view(served)


def test_what_cannot_be_read_is_named(export: Path, other_home: MemoryHome) -> None:
    text = export.read_text()
    export.write_bytes(text.encode("utf-16"))
    assert "UTF-16" in other_home.refusal("import", export)
    export.write_text(text.replace('"format":1', '"format":99', 1))
    assert "newer Memory OS" in other_home.refusal("import", export)
    export.write_text(text[: len(text) // 2])
    assert "cut short" in other_home.attempt("import", export).stderr
    export.write_text(text.replace('"trust":0.5,', '"trust":"0,5",', 1))
    assert "its trust is neither a number" in other_home.attempt("import", export).stderr


def test_nothing_is_overwritten_or_written_outside(sandbox: Sandbox, export: Path, served: MemoryHome) -> None:
    for taken in (export, export.parent):
        assert "exists already" in served.refusal("export", taken)
    assert "part of the memory" in served.refusal("export", served.path / "wiki/out")

    records = [{"record": kind, "file": "../../escaped.md", "text": "Out"} for kind in ("page", "entry")]
    header = export.read_text().splitlines()[0]
    write_export(export, [header, *map(json.dumps, [*records, {"record": "end"}])])
    assert served.attempt("import", export).stderr.count("Left out line") == 2
    assert list(sandbox.root.rglob("escaped.md")) == []


def test_a_forgotten_session_s_page_does_not_come_back(sandbox: Sandbox, served: MemoryHome) -> None:
    served.tell("s", "Write that down.")
    served.call("tools.call", name="wiki_write", arguments={"page": "Ines", "text": "Takes insulin."}, session_id="s")
    export = served.run("export", sandbox.root / "export").strip()
    served.call("forget", session_id="s")
    served.run("import", export)
    assert served.files_holding("insulin") == []


@pytest.mark.parametrize("by", ["id", "name"])
def test_a_forgotten_page_is_not_written_again(sandbox: Sandbox, served: MemoryHome, by: str) -> None:
    page = put(served.path / "wiki/Pelican.md", "# Gym\r\n\r\nThe locker is the ninth.\r\n")
    served.call("jobs.run", name="rescan")
    served.settle()
    export = served.run("export", sandbox.root / "export").strip()
    page_id = served.results(query="locker", source="wiki")[0]["id"]
    served.call("forget", **{"source": "wiki", "id": page_id} if by == "id" else {"text": "pelican"})
    page.unlink()
    served.run("import", export)
    assert not page.exists()


def test_a_bullet_still_goes_with_its_fact(sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome) -> None:
    served.tell("s", "We decided to plant the alder by the gate.")
    served.call("on_session_end", session_id="s")
    served.settle()
    other_home.serve()
    other_home.run("import", served.run("export", sandbox.root / "export").strip())
    tied = "SELECT summary, content FROM notes JOIN facts ON facts.id = fact_id"
    assert other_home.sql(tied) == served.sql(tied) != []


def test_a_repeated_long_text_is_stored_once(sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome) -> None:
    steps = " ".join(f"Check the backup of volume v{n}." for n in range(100))
    for session in ("monday", "tuesday"):
        served.tell(session, steps)
    other_home.run("import", served.run("export", sandbox.root / "export").strip())
    assert other_home.sql("SELECT text FROM long_texts") == served.sql("SELECT text FROM long_texts") == [(steps,)]


def test_a_person_s_index_stays(sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome) -> None:
    put(served.path / "wiki/index.md", "Theirs.")
    mine = put(sandbox.root / "vault/index.md", "Mine.")
    other_home.run("config", "set", "wiki.path", mine.parent)
    other_home.start("import", served.run("export", sandbox.root / "export").strip()).communicate(timeout=HANG_GUARD)
    assert (mine.read_text(), list(mine.parent.iterdir())) == ("Mine.", [mine])


def test_a_secret_in_a_file_s_name_is_masked(sandbox: Sandbox, served: MemoryHome) -> None:
    token = "ghp_" + "a1B2" * 9
    for folder in ("fabric", "wiki"):
        put(served.path / folder / f"bob-note {token}.md", "A rack.")
    served.call("jobs.run", name="rescan")
    served.settle()
    served.run("export", export := sandbox.root / "export")
    assert (export / "memory.jsonl").read_text().count("bob-note") >= 2
    assert token not in (export / "memory.jsonl").read_text() + str(list(export.rglob("*")))
